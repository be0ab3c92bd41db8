section!(Standing {});
