package dev.usher.gateway.queue;

import dev.usher.gateway.place.Place;
import dev.usher.gateway.queue.Session.Phase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A room's sessions as one gateway knows them. It lets a pass be checked with no Redis call, keeps
 * sessions going while Redis is away, and is what a Redis that has lost them gets back.
 */
final class SessionMirror {
  private static final long WINDOW_MILLIS = 60_000;

  private final Map<String, Session> sessions = new ConcurrentHashMap<>();
  private final Queue<Session> toRenew = new ConcurrentLinkedQueue<>();
  private final Queue<Session> admissions = new ConcurrentLinkedQueue<>();
  private final Consumer<Place> spend;
  private final Presumptions presumptions;

  SessionMirror(Consumer<Place> spend, Presumptions presumptions) {
    this.spend = spend;
    this.presumptions = presumptions;
  }

  @Nullable Session find(String visitor) {
    return sessions.get(visitor);
  }

  /** The visitor's session if it has a slot, or else one that is presumed from their pass. */
  @Nullable Session findLive(String visitor) {
    Session known = sessions.get(visitor);
    return known != null && known.hasSlot() ? known : presumptions.find(visitor);
  }

  Collection<Session> all() {
    return sessions.values();
  }

  /** Takes in a record from the journal or from a listing. */
  void learn(String record) {
    Session heard = new Session(record);
    String visitor = heard.place().visitor();
    if (!heard.hasSlot() && heard.phase != Phase.RESUMED) {
      presumptions.noteEnd(visitor);
    }
    if (heard.phase == Phase.ENDED) {
      spend.accept(heard.place());
      sessions.remove(visitor);
    } else if (heard.phase == Phase.FORGOTTEN) {
      sessions.computeIfPresent(visitor, (id, known) -> heard.isNewerThan(known) ? null : known);
    } else {
      keepNewer(heard);
    }
  }

  /** Takes in a live session from a reply, which also says when it expires. */
  Session confirm(String record, long expiresAt) {
    Session heard = new Session(record);
    Session kept = keepNewer(heard);
    Session session = kept.record.equals(record) ? kept : heard;
    session.confirmedUntil = expiresAt;
    session.expiresAt = Math.max(session.expiresAt, expiresAt);
    return session;
  }

  /** Ends a session here, ahead of Redis. */
  void end(String visitor) {
    presumptions.noteEnd(visitor);
    Session ended = sessions.remove(visitor);
    if (ended != null) {
      spend.accept(ended.place());
    }
  }

  /** Drops a copy that Redis does not bear out, unless a newer one has replaced it. */
  void forget(Session session) {
    sessions.remove(session.place().visitor(), session);
  }

  /** Extends a session here. Redis hears of it with the next batch of renewals. */
  void renew(Session session, long expiresAt) {
    if (expiresAt > session.expiresAt) {
      session.expiresAt = expiresAt;
      queueRenewal(session);
    }
  }

  /** A session is queued at most once, so the queue is no longer than the mirror. */
  void queueRenewal(Session session) {
    if (!session.awaitsRenewal.get() && session.awaitsRenewal.compareAndSet(false, true)) {
      toRenew.add(session);
    }
  }

  List<Session> takeRenewals(int countMax) {
    List<Session> taken = new ArrayList<>();
    while (taken.size() < countMax && !toRenew.isEmpty()) {
      Session session = toRenew.remove();
      session.awaitsRenewal.set(false);
      taken.add(session);
    }
    return taken;
  }

  /** The places that are off the roll although they are not spent. */
  List<Place> inside() {
    return all().stream().filter(it -> it.phase != Phase.RESUMED).map(Session::place).toList();
  }

  /** The last minute's admissions, of which some may have ended since. */
  Collection<Session> recentAdmissions(long now) {
    while (!admissions.isEmpty() && admissions.element().admittedAt() < now - WINDOW_MILLIS) {
      admissions.remove();
    }
    return admissions;
  }

  private Session keepNewer(Session heard) {
    return Objects.requireNonNull(
        sessions.compute(
            heard.place().visitor(),
            (visitor, known) -> {
              if (known == null || heard.admittedAt() > known.admittedAt()) {
                admissions.add(heard);
              }
              return known == null || heard.isNewerThan(known) ? heard : known;
            }));
  }
}
