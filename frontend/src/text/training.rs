section!(Training {});
