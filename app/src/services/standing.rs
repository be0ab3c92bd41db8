use async_trait::async_trait;

#[async_trait]
pub trait StandingService: Send + Sync {}
