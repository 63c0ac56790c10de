package dev.usher.gateway.queue;

import dev.usher.gateway.roll.Snapshot;
import dev.usher.gateway.rooms.Lane;
import dev.usher.gateway.rooms.Opening;
import dev.usher.gateway.rooms.Room;
import dev.usher.gateway.rooms.RoomSettings;
import dev.usher.gateway.stock.Stock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns what a round learnt into what polls, scripts and the operator are told. */
final class Publisher {
  /** The origin's cache and the gateway's pull take up to 2 s each. */
  private static final long STOCK_AGE_MILLIS = 4000;

  /** A full room has a slot free for a moment whenever someone leaves. */
  private static final long FULL_MILLIS = 3000;

  private record Finished(long at, long count) {}

  private final Line line;
  private final Pressure pressure;
  private final Deque<Finished> finishes = new ArrayDeque<>();
  private long fullAt;

  Publisher(Line line, Pressure pressure) {
    this.line = line;
    this.pressure = pressure;
  }

  void publish(Tick tick, Map<LaneLine, Snapshot> snapshots, RollExchange.Shared shared) {
    snapshots.forEach(
        (lane, snapshot) -> {
          Tick.LaneCounts counts = tick.counts(lane);
          lane.adopt(snapshot, counts.net(), shared.incompleteUntil());
          lane.meter.sample(
              snapshot, counts.admitted(), tick.finished(), shared.epoch(), tick.now());
        });
    publish(tick);
  }

  void publish(Tick tick) {
    Room room = line.room();
    long now = tick.now();
    for (LaneLine lane : line.lanes()) {
      lane.observe(tick.counts(lane).net(), tick.isBudgetUnused(), tick.rate(), now);
      if (tick.capBinds()) {
        lane.meter.noteCapBinds(now);
      }
    }
    long activeMax = Math.min(room.settings().totalActiveUsers(), line.originLimit());
    Map<String, LaneLine.ForScripts> forScripts = new HashMap<>();
    Map<LaneLine, Pace> paces = new HashMap<>();
    Map<String, Live.LaneFigures> figures = new LinkedHashMap<>();
    for (Lane settings : room.lanes()) {
      LaneLine lane = line.lane(settings.id());
      if (lane != null) {
        Pace pace = pace(room, settings, lane, activeMax, tick);
        paces.put(lane, pace);
        forScripts.put(lane.id(), lane.publish(room, tick.rate(), pace, pressure.stretch(), now));
        figures.put(lane.id(), new Live.LaneFigures(lane.waiting(), tick.counts(lane).admitted()));
      }
    }
    line.tellScripts(forScripts);
    Stock stock = line.stock();
    long justFinished = justFinished(tick);
    line.outlook =
        stock == null
            ? null
            : Outlook.of(stock, tick.stockMost(), tick.finished(), justFinished, tick.active());
    long waiting = figures.values().stream().mapToLong(Live.LaneFigures::waiting).sum();
    line.live = new Live(waiting, tick.active(), tick.admittedLastMinute(), figures);
    line.flow = flow(tick, paces);
  }

  private Flow flow(Tick tick, Map<LaneLine, Pace> paces) {
    fullAt = tick.capBinds() ? tick.now() : fullAt;
    double present = 0;
    double leaving = 0;
    int wait = Standing.UNKNOWN;
    for (Map.Entry<LaneLine, Pace> each : paces.entrySet()) {
      long waiting = each.getKey().waiting();
      Pace pace = each.getValue();
      present += (double) waiting * pace.stillHere();
      leaving += (double) waiting * pace.leavingPerSecond();
      Opening opening = line.room().opening(each.getKey().id());
      if (opening == null || !opening.isPending(tick.now())) {
        wait = Math.max(wait, pace.etaSeconds((int) waiting));
      }
    }
    Stock stock = line.stock();
    long sold = stock == null ? 0 : tick.stockMost() - stock.available() - stock.held();
    return new Flow(
        tick.rate(),
        line.stockLimit(),
        Math.abs(tick.now() - fullAt) < FULL_MILLIS,
        present,
        leaving,
        wait == Standing.UNKNOWN ? null : wait,
        Outlook.ticketsPerVisit(sold, tick.finished()));
  }

  /** How many visits have finished too lately for the stock to surely show it. */
  private long justFinished(Tick tick) {
    finishes.removeIf(it -> it.at == tick.now() || Math.abs(tick.now() - it.at) > STOCK_AGE_MILLIS);
    finishes.add(new Finished(tick.now(), tick.finished()));
    return Math.max(0, tick.finished() - finishes.getFirst().count);
  }

  private Pace pace(Room room, Lane settings, LaneLine lane, long activeMax, Tick tick) {
    RoomSettings limits = room.settings();
    boolean isMoving = limits.state() == RoomSettings.State.OPEN && activeMax > 0;
    double share = shareOf(settings, room, tick.now());
    return lane.meter.pace(
        isMoving ? share * tick.rate() / 60 : 0,
        share * (double) activeMax / limits.sessionSeconds(),
        share,
        tick.now());
  }

  /** A lane's part of the budget, given which other lanes have people to admit. */
  private double shareOf(Lane lane, Room room, long now) {
    int rivals = 0;
    for (Lane other : room.lanes()) {
      LaneLine rival = line.lane(other.id());
      Opening opening = room.opening(other.id());
      boolean isOpen = opening == null || !opening.isPending(now);
      if (!other.equals(lane) && isOpen && rival != null && rival.waiting() > 0) {
        rivals += other.share();
      }
    }
    return rivals == 0 ? 1 : (double) lane.share() / (lane.share() + rivals);
  }
}
