//! C promises to leave no threads behind, and trusts `uses_threads` for that. Rayon's global pool starts
//! once in a process, so this test has its own.

use knightmoves_search::{Board, Point, Router, Rules, TourOptions};

#[test]
fn only_routers_that_say_so_use_threads() {
    for (files, ranks) in [(8, 8), (5, 3000), (5, 4000), (64, 256), (64, 300), (65, 300), (4, 5000)] {
        let router = Router::new(Rules::new(Board::new(files, ranks).unwrap())).unwrap();
        let stops =
            Vec::from_iter((0..64).map(|nth| Point::new(nth % files as i64, nth * (ranks as i64 - 1) / 63)));
        if !router.uses_threads() {
            let hasty = TourOptions::default().with_time_limit(std::time::Duration::ZERO);
            router.tour(&stops, hasty).unwrap();
            assert_eq!(router.distances(&[(stops[0], stops[9]), (stops[1], stops[8])]).len(), 2);
        }
    }
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("the pool has not started");
}
