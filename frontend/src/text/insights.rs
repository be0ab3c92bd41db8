section!(Insights {});
