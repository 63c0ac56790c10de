package dev.usher.infra.postgres;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Commits a small write again and again. One that succeeds proves that the server takes writes, and
 * that its synchronous standbys have everything before it. It is used on one context only.
 */
final class Heartbeat {
  private static final int PATIENCE_SECONDS = 10;

  /**
   * A replica that shows this beat has every commit that was answered before {@code sentNanos}.
   *
   * @param origin tells this database from any other
   */
  record Beat(UUID origin, long number, long sentNanos) {}

  private final Probe probe;
  private boolean needsRoom;

  Heartbeat(Vertx vertx, PgConnectOptions server) {
    probe = new Probe(vertx, server, PATIENCE_SECONDS);
  }

  void start(Duration pause, Consumer<Beat> onBeat, Consumer<Throwable> onFailure) {
    probe.repeat(
        pause,
        () ->
            findRoom()
                .compose(found -> beat())
                .onComplete(
                    beat -> {
                      if (!needsRoom) {
                        onBeat.accept(beat);
                      }
                    },
                    onFailure::accept));
  }

  /** No beat counts until the server has shown that a table can grow. */
  void doubtTheDisk() {
    needsRoom = true;
  }

  private Future<?> findRoom() {
    return needsRoom
        ? probe.ask(Probe.SQL.get("grow")).onSuccess(grown -> needsRoom = false)
        : Future.succeededFuture();
  }

  private Future<Beat> beat() {
    long sentNanos = System.nanoTime();
    return probe
        .ask(Probe.SQL.get("beat"))
        .map(
            rows -> {
              Row row = rows.iterator().next();
              return new Beat(row.getUUID("origin"), row.getLong("beats"), sentNanos);
            });
  }

  void stop() {
    probe.stop();
  }
}
