use rift_wire::layout;

#[allow(clippy::wildcard_imports, reason = "every payload is used here")]
use super::{harm::*, items::*, kills::*, notices::*};
use crate::ItemId;

/// Something that happens in a match.
///
/// Events are numbered in this order on every build, so each one that is added moves up all after
/// it. `next + 2` passes over two numbers that have no name on those builds.
///
/// Many names, such as `PentaKill`, are recorded only for 4.20. An older build has such a name where
/// the recorded events on either side of it are as far apart as they are on 4.20.
#[layout]
#[allow(missing_docs, reason = "most names say all that is known")]
pub enum Event {
    #[layout(builds = "1.0.0.138..", value = next)]
    Removed,
    #[layout(builds = "3.04..", value = next)]
    Spawned(Bounty),
    #[layout(value = next)]
    Died(Bounty),
    #[layout(value = next, default)]
    Kill,
    /// Count kills and deaths from this: the notices of a kill stand in for each other.
    #[layout(value = next, as = _)]
    ChampionDied(ChampionDeath),
    /// On 1.0.0.133 it is so named only for its place and its payload.
    #[layout(builds = "1.0.0.130..", value = next)]
    ChampionKillPre(KillPrelude),
    #[layout(builds = "1.0.0.133", value = next)]
    ChampionKillHandler(KillPrelude),
    #[layout(value = next, as = _)]
    ChampionKill(SingleKill),
    #[layout(builds = "3.11..3.13", value = next)]
    ChampionKillUnseen,
    #[layout(builds = "1.0.0.130..3.11, 3.13..", value = next)]
    ChampionKillPost,
    #[layout(value = ["1.0.0.130" => next, "3.11" => next + 1, "3.13" => next])]
    SingleKill,
    #[layout(value = next, as = _)]
    DoubleKill(FurtherKill),
    #[layout(value = next, as = _)]
    TripleKill(FurtherKill),
    #[layout(value = next)]
    QuadraKill,
    #[layout(value = next)]
    PentaKill,
    #[layout(value = next)]
    UnrealKill,
    #[layout(value = next)]
    FirstBlood,
    #[layout(value = next)]
    DamageTaken(Harm),
    #[layout(value = next)]
    DamageDealt(Harm),
    #[layout(value = next)]
    SpellCastOne,
    #[layout(value = next)]
    SpellCastTwo,
    #[layout(value = next)]
    SpellCastThree,
    #[layout(value = next)]
    SpellCastFour,
    #[layout(value = next)]
    SummonerCastOne,
    #[layout(value = next)]
    SummonerCastTwo,
    /// How much.
    #[layout(value = next)]
    GoldSpent(u32),
    #[layout(value = next)]
    GoldEarned(Earnings),
    #[layout(value = next)]
    ConsumableBought(ConsumablePurchase),
    /// Its damage.
    #[layout(value = next)]
    CriticalStrike(f32),
    #[layout(builds = "4.6..", value = next)]
    Ace,
    #[layout(builds = "4.6..", value = next)]
    Reincarnated,
    #[layout(builds = "4.6..", value = next)]
    ChampionChanged,
    #[layout(value = ["0.8.13.26" => next + 2, "4.6" => next])]
    InhibitorKilled,
    #[layout(value = next, as = _)]
    InhibitorDied(InhibitorDeath),
    #[layout(value = next)]
    InhibitorRespawningSoon,
    #[layout(builds = "3.11..", value = next)]
    InhibitorRespawned,
    #[layout(builds = "3.11..", value = next)]
    InhibitorDamaged,
    #[layout(value = ["0.8.13.26" => next + 1, "3.11" => next])]
    TurretKilled,
    #[layout(value = next)]
    TurretDied(TurretDeath),
    #[layout(builds = "3.11..", value = next)]
    TurretDamaged(Bounty),
    #[layout(value = next)]
    MinionKilled(MinionKill),
    #[layout(value = next)]
    MinionDenied,
    #[layout(value = next)]
    MonsterKilled(MonsterKill),
    #[layout(value = next)]
    LargeMonsterKilled,
    #[layout(builds = "3.13..", value = next)]
    RedBuffTaken,
    #[layout(builds = "3.13..", value = next)]
    BlueBuffTaken,
    #[layout(value = next)]
    NexusKilled,
    #[layout(value = next)]
    NexusDied,
    #[layout(value = next)]
    Heal(Healing),
    #[layout(value = next)]
    HealCast(Healing),
    #[layout(value = next)]
    Buff(Affliction),
    #[layout(builds = "3.6..", value = next)]
    CrowdControl(Hindrance),
    /// How many kills in a row.
    #[layout(value = next)]
    KillingSpree(u32),
    #[layout(value = next)]
    SpreeTierOne,
    #[layout(value = next)]
    SpreeTierTwo,
    #[layout(value = next)]
    SpreeTierThree,
    #[layout(value = next)]
    SpreeTierFour,
    #[layout(value = next)]
    SpreeTierFive,
    #[layout(value = next)]
    SpreeTierSix,
    #[layout(value = next, as = _)]
    KillDuringSpree(FurtherKill),
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierOne,
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierTwo,
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierThree,
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierFour,
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierFive,
    #[layout(builds = "1.0.0.130..", value = next)]
    KillDuringSpreeTierSix,
    #[layout(builds = "1.0.0.130..", value = next)]
    DoubleKillDuringSpree,
    #[layout(builds = "1.0.0.130..", value = next)]
    TripleKillDuringSpree,
    #[layout(builds = "1.0.0.130..", value = next)]
    QuadraKillDuringSpree,
    #[layout(builds = "1.0.0.130..", value = next)]
    PentaKillDuringSpree,
    #[layout(builds = "1.0.0.130..", value = next)]
    UnrealKillDuringSpree,
    /// It is also sent for turrets and inhibitors.
    #[layout(value = ["0.8.13.26" => next + 6, "1.0.0.130" => next])]
    DeathAssist(Assist),
    #[layout(value = next)]
    PlayerQuit,
    #[layout(builds = "0.9.22.14..", value = next)]
    PlayerLeft,
    #[layout(builds = "0.9.22.14..", value = next)]
    PlayerReconnected,
    #[layout(builds = "4.14..", value = next)]
    GameStarted,
    #[layout(builds = "4.14..", value = next)]
    AssistSpreeOne,
    #[layout(builds = "4.14..", value = next)]
    AssistSpreeTwo,
    #[layout(builds = "4.14..", value = next)]
    TripleAssist,
    #[layout(builds = "4.14..", value = next)]
    PentaAssist,
    #[layout(builds = "4.14..", value = next)]
    Ping,
    #[layout(builds = "4.14..", value = next)]
    PingPlayer,
    #[layout(builds = "4.14..", value = next)]
    PingBuilding,
    #[layout(builds = "4.14..", value = next)]
    PingOther,
    #[layout(builds = "4.14..", value = next)]
    GameEnded,
    #[layout(builds = "4.14..", value = next)]
    SpellRankedOne,
    #[layout(builds = "4.14..", value = next)]
    SpellRankedTwo,
    #[layout(builds = "4.14..", value = next)]
    SpellRankedThree,
    #[layout(builds = "4.14..", value = next)]
    SpellRankedFour,
    #[layout(builds = "4.14..", value = next)]
    SpellEvolvedOne,
    #[layout(builds = "4.14..", value = next)]
    SpellEvolvedTwo,
    #[layout(builds = "4.14..", value = next)]
    SpellEvolvedThree,
    #[layout(builds = "4.14..", value = next)]
    SpellEvolvedFour,
    #[layout(value = [
        "0.9.22.14" => next + 5, "1.0.0.99" => next + 10, "3.12" => next + 14, "4.14" => next,
    ])]
    ItemBought(Purchase),
    #[layout(builds = "3.6..", value = next)]
    ItemSold(ItemId),
    #[layout(builds = "3.6..", value = next)]
    ItemRemoved(ItemId),
    #[layout(builds = "4.13..", value = next)]
    ItemUndone(Refund),
    #[layout(builds = "1.0.0.135..", value = next)]
    ItemCallout(Callout),
    #[layout(builds = "1.0.0.152..", value = next)]
    ItemChanged(ItemId),
    /// How many purchases can be taken back.
    #[layout(builds = "3.9..", value = next)]
    UndoChanged(u32),
    #[layout(builds = "3.14..", value = next)]
    ItemSubstituted(Substitution),
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderVoteStarted(Votes),
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderVoteCast(Votes),
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderAlreadyVoted,
    #[layout(builds = "0.9.22.16..1.0.0.144", value = next)]
    SurrenderCountdown,
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderFailed(Votes),
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderTooEarly,
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderAgreed(Votes),
    #[layout(builds = "0.9.22.16..3.01, 4.16..", value = next)]
    SurrenderVoteSpam(Votes),
    #[layout(builds = "4.16..", value = next)]
    SurrenderEarlyAllowed,
    #[layout(builds = "4.16..", value = next)]
    BalanceVoteStarted,
    #[layout(builds = "4.16..", value = next)]
    BalanceVoteCast,
    #[layout(builds = "4.16..", value = next)]
    BalanceAlreadyVoted,
    #[layout(builds = "4.16..", value = next)]
    BalanceFailed,
    #[layout(builds = "4.16..", value = next)]
    BalanceTooEarly,
    #[layout(builds = "4.16..", value = next)]
    BalanceNotEnoughGold,
    #[layout(builds = "4.16..", value = next)]
    BalanceNotEnoughLevels,
    #[layout(builds = "4.16..", value = next)]
    BalanceAgreed,
    #[layout(builds = "4.16..", value = next)]
    BalanceVoteSpam,
    #[layout(builds = "4.16..", value = next)]
    Paused,
    #[layout(builds = "4.16..", value = next)]
    Resumed,
    #[layout(value = [
        "0.9.25.24" => next, "1.0.0.126" => next + 2, "3.01" => next + 9, "3.02" => next + 18,
        "4.16" => next,
    ])]
    MinionsSpawned,
    #[layout(builds = "0.9.25.24..", value = next, as = _)]
    Welcome(StartNotice),
    #[layout(builds = "0.9.25.24..", value = next, as = _)]
    StartNoticeTwo(StartNotice),
    #[layout(builds = "1.0.0.129..", value = next, as = _)]
    StartNoticeThree(StartNotice),
    #[layout(builds = "1.0.0.129..", value = next, as = _)]
    StartNoticeFour(StartNotice),
    #[layout(builds = "1.0.0.129..", value = next, as = _)]
    StartNoticeFive(StartNotice),
    #[layout(builds = "1.0.0.104..", value = next, as = _)]
    Alert(AlertNumbers),
    #[layout(builds = "1.0.0.104..", value = next)]
    ScoreboardOpened,
    #[layout(builds = "4.12..", value = next)]
    VoiceEventDone,
    #[layout(builds = "4.12..", value = next)]
    NexusCrystalStarted,
    #[layout(builds = "1.0.0.110..1.0.0.124", value = next + 2)]
    PointNeutralized,
    #[layout(builds = "1.0.0.110..1.0.0.124", value = next)]
    PointCaptured,
    #[layout(value = ["1.0.0.124" => next + 2, "3.01" => none, "4.12" => next])]
    PointANeutralized(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointBNeutralized(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointCNeutralized(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointDNeutralized(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointENeutralized(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointACaptured(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointBCaptured(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointCCaptured(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointDCaptured(PointNotice),
    #[layout(builds = "1.0.0.124..3.01, 4.12..", value = next)]
    PointECaptured(PointNotice),
    #[layout(builds = "4.12..", value = next)]
    AllPointsHeld,
    #[layout(builds = "4.12..", value = next)]
    PointThresholdOne,
    #[layout(builds = "4.12..", value = next)]
    PointThresholdTwo,
    #[layout(builds = "4.12..", value = next)]
    PointThresholdThree,
    #[layout(builds = "4.12..", value = next)]
    PointThresholdFour,
    #[layout(builds = "4.12..", value = next)]
    MinionThresholdOne,
    #[layout(builds = "4.12..", value = next)]
    MinionThresholdTwo,
    #[layout(builds = "4.12..", value = next)]
    TurretThresholdOne,
    #[layout(builds = "4.12..", value = next)]
    TurretThresholdTwo,
    #[layout(builds = "4.12..", value = next)]
    FastForwardStarted,
    #[layout(builds = "4.12..", value = next)]
    FastForwardEnded,
    #[layout(builds = "4.12..", value = next)]
    KeyframeFinished,
    #[layout(builds = "4.12..", value = next)]
    ReplayCleared,
    #[layout(value = [
        "1.0.0.138" => next + 5, "1.0.0.140" => next + 8, "1.0.0.152" => none,
    ])]
    ParticleLimit,
    #[layout(value = [
        "1.0.0.142" => next, "1.0.0.152" => next + 8, "3.01" => next + 20, "3.8" => next + 22,
        "3.15" => next + 24, "4.12" => next,
    ])]
    DragonKilled(EpicKill),
    #[layout(builds = "1.0.0.142..", value = next)]
    DragonKilledWatched(EpicKill),
    #[layout(builds = "3.13..", value = next)]
    DragonStolen(EpicKill),
    #[layout(builds = "1.0.0.142..", value = next)]
    BaronKilled(EpicKill),
    #[layout(builds = "1.0.0.142..", value = next)]
    BaronKilledWatched(EpicKill),
    #[layout(builds = "3.13..", value = next)]
    BaronStolen(EpicKill),
    #[layout(builds = "1.0.0.148..", value = next)]
    SpiderKilled(EpicKill),
    #[layout(builds = "1.0.0.148..", value = next)]
    SpiderKilledWatched(EpicKill),
    /// Which altar.
    #[layout(builds = "1.0.0.149..", value = next)]
    AltarCaptured(u32),
    /// Which altar.
    #[layout(builds = "1.0.0.149..", value = next)]
    AltarCapturedWatched(u32),
    #[layout(builds = "3.04..", value = next)]
    WardPlaced,
    #[layout(builds = "3.04..", value = next)]
    WardKilled,
    #[layout(builds = "4.20", value = next)]
    MinionAscended,
    #[layout(builds = "4.20", value = next)]
    ChampionAscended,
    #[layout(builds = "4.20", value = next)]
    AscensionCleared,
    #[layout(builds = "4.20", value = next)]
    GameStat,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
