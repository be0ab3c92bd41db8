//! The server's features: how they are put together, and the order in which they stop.

use std::error::Error;
use std::sync::Arc;

use engine::{Nets, Pool, PoolConfig};

use crate::add_ons::AddOns;
use crate::analysis::Analyst;
use crate::archive::Archive;
use crate::club::{Club, OfferWithdrawal};
use crate::data::DataFolder;
use crate::database::Database;
use crate::handover::Belongings;
use crate::insights::InsightsService;
use crate::library::LibraryService;
use crate::network::Network;
use crate::notifier::Notifier;
use crate::organiser::Organisers;
use crate::people::{Admission, People, persons};
use crate::play::{GameListener, Play};
use crate::policy::Policy;
use crate::ratings::Ratings;
use crate::resources::Resources;
use crate::reviews::Reviews;
use crate::tournaments::{GameResults, Tournaments};
use crate::training::Trainer;
use crate::wall::Wall;

pub struct Features {
    pub club_id: String,
    pub add_ons: Arc<AddOns>,
    pub analyst: Arc<Analyst>,
    pub club: Arc<Club>,
    pub insights: Arc<InsightsService>,
    pub library: Arc<LibraryService>,
    pub organisers: Arc<Organisers>,
    pub people: Arc<People>,
    pub play: Arc<Play>,
    pub ratings: Arc<Ratings>,
    pub reviews: Arc<Reviews>,
    pub tournaments: Arc<Tournaments>,
    pub trainer: Arc<Trainer>,
    pub wall: Arc<Wall>,
    archive: Arc<Archive>,
}

impl Features {
    pub async fn start(
        data: &DataFolder,
        network: Network,
        engines: PoolConfig,
        admission: Admission,
    ) -> Result<Self, Box<dyn Error>> {
        let database = Database::open(&data.database())?;
        let resources = Resources {
            data: data.clone(),
            network,
            policy: Policy::load(&database, admission.private).await?,
            database,
            library: crate::library::open(data.path()).await?,
            pool: Pool::new(engines),
            nets: Nets::in_folder(data.nets()),
            limits: Arc::default(),
            notifier: Notifier::start(),
        };
        let reviews = Reviews::start(&resources).await?;
        let ratings = Arc::new(Ratings::open(&resources)?);
        let archive = Arc::new(Archive::start(&resources, reviews.clone()));
        let results = Arc::<GameResults>::default();
        let listeners: [Arc<dyn GameListener>; _] =
            [ratings.clone(), Arc::new(OfferWithdrawal), archive.clone(), results.clone()];
        let play = Arc::new(Play::start(&resources, listeners.into()).await?);
        let tournaments = Tournaments::start(&resources, play.clone(), &results).await?;
        let club = Arc::new(Club::new(&resources, play.clone()));
        let library = Arc::new(LibraryService::start(&resources));
        let insights = Arc::new(InsightsService::new(&resources, reviews.clone()));
        let trainer =
            Arc::new(Trainer::start(&resources, reviews.clone(), insights.clone()).await?);
        let belongings = Belongings {
            resources: resources.clone(),
            archive: archive.clone(),
            club: club.clone(),
            library: library.clone(),
            reviews: reviews.clone(),
            tournaments: tournaments.clone(),
            trainer: trainer.clone(),
        };
        let people = People::start(&resources, Box::new(belongings));
        let wall = Wall::start(&resources)?;
        Ok(Self {
            organisers: Organisers::start(
                &resources,
                people.clone(),
                play.clone(),
                trainer.clone(),
                wall.clone(),
            ),
            wall,
            add_ons: Arc::new(AddOns::new(&resources, library.clone())),
            club_id: resources.database.read(persons::club_id).await?,
            analyst: Arc::new(Analyst::new(&resources, trainer.clone())),
            people,
            club,
            insights,
            library,
            play,
            ratings,
            reviews,
            tournaments,
            trainer,
            archive,
        })
    }

    /// Finishes the writes in flight and ends every engine.
    pub async fn shutdown(&self) {
        self.reviews.shutdown().await;
        self.play.shutdown().await;
        self.archive.finish().await;
    }
}
