section!(Reasons {});
