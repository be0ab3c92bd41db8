use async_trait::async_trait;

#[async_trait]
pub trait ClubService: Send + Sync {}
