package dev.usher.infra.postgres;

import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Standbys for reads that may be a little old.
 *
 * <p>A replica is used only while it shows a {@link Heartbeat} that this process sent within {@link
 * #LAG_MAX}. So no two clocks are compared, an idle primary causes no lag, and a replica that is
 * cut off from its primary is left out.
 */
public final class Replicas {
  public static final Duration LAG_MAX = Duration.ofSeconds(1);

  /** Between beats, and between looks at a replica. Both count towards its lag. */
  static final Duration PAUSE = Duration.ofMillis(200);

  private static final int BEATS_KEPT = 300;

  private final List<Replica> replicas;
  private final Deque<Heartbeat.Beat> newestFirst = new ArrayDeque<>();
  private volatile long changedNanos = System.nanoTime();

  /** Make it on the context of the {@link Primary}. */
  public Replicas(Vertx vertx, List<PgConnectOptions> servers, MeterRegistry meters) {
    replicas = servers.stream().map(server -> new Replica(vertx, server, meters)).toList();
  }

  public boolean isEmpty() {
    return replicas.isEmpty();
  }

  /**
   * Reads from a replica that is in step, and from {@code primary} if none is or that one fails.
   */
  public Sql orElse(Sql primary) {
    if (isEmpty()) {
      return primary;
    }
    return (statement, arguments) -> {
      Replica replica = pick();
      return replica == null
          ? primary.run(statement, arguments)
          : replica.run(statement, arguments).recover(cause -> primary.run(statement, arguments));
    };
  }

  /** Leaves each replica out until it has everything that is committed by now. */
  public void awaitChange() {
    changedNanos = System.nanoTime();
  }

  private @Nullable Replica pick() {
    int first = ThreadLocalRandom.current().nextInt(replicas.size());
    for (int step = 0; step < replicas.size(); step++) {
      Replica replica = replicas.get((first + step) % replicas.size());
      if (replica.isInStep() && replica.hasAllBefore(changedNanos)) {
        return replica;
      }
    }
    return null;
  }

  void watch() {
    replicas.forEach(replica -> replica.watch(newestFirst));
  }

  void hear(Heartbeat.Beat beat) {
    // A failover that lost commits counts some beats again, and the earlier ones prove nothing.
    newestFirst.removeIf(earlier -> earlier.number() >= beat.number());
    newestFirst.addFirst(beat);
    if (newestFirst.size() > BEATS_KEPT) {
      newestFirst.removeLast();
    }
  }

  Future<?> close() {
    return Future.join(replicas.stream().map(Replica::close).toList());
  }
}
