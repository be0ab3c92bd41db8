use async_trait::async_trait;

#[async_trait]
pub trait ReviewService: Send + Sync {}
