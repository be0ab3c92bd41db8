use async_trait::async_trait;

#[async_trait]
pub trait AnalysisService: Send + Sync {}
