package dev.usher.gateway;

import dev.usher.infra.testing.Http;
import dev.usher.pass.Key;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A gateway whose clock runs on from some past instant. Only this package can set its clock. */
public final class GatewayInThePast implements AutoCloseable {
  private final Vertx vertx = Vertx.vertx();
  private final Gateway gateway;

  public GatewayInThePast(Instant then, String redisUrl, Key secret, Path folder, URI origin) {
    GatewayConfig config =
        new GatewayConfig(
            "127.0.0.1", 0, redisUrl, origin, List.of(secret), folder, new SimpleMeterRegistry());
    Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), then));
    gateway = await(Gateway.start(vertx, config, clock));
  }

  public Http site() {
    return Http.at(gateway.port());
  }

  /** Its rooms have a round only when asked. */
  public void round() {
    await(gateway.catchUp());
  }

  @Override
  public void close() {
    await(gateway.stop());
    await(vertx.close());
  }

  private static <T> T await(Future<T> future) {
    return future.toCompletionStage().toCompletableFuture().orTimeout(1, TimeUnit.MINUTES).join();
  }
}
