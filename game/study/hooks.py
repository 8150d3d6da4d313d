from game.store.kinds import Feature, StandIn


class Study(Feature):
    urls = "game.study.urls"
    stand_ins = (StandIn("study/?", "study"),)
