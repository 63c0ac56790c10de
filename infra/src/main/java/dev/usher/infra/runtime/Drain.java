package dev.usher.infra.runtime;

import io.vertx.core.Vertx;
import io.vertx.core.shareddata.Shareable;

/**
 * Whether a process is about to stop. From then on it is not ready, so that load balancers turn
 * away from it, and each of its ports asks its clients to connect afresh. It still serves them.
 */
public final class Drain implements Shareable {
  private volatile boolean hasBegun;

  private Drain() {}

  /** The one that all the servers on this Vert.x share. */
  public static Drain of(Vertx vertx) {
    return vertx
        .sharedData()
        .<String, Drain>getLocalMap("usher")
        .computeIfAbsent("drain", name -> new Drain());
  }

  public void begin() {
    hasBegun = true;
  }

  public boolean hasBegun() {
    return hasBegun;
  }
}
