package dev.usher.infra.http;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.usher.infra.runtime.Drain;
import io.netty.channel.Channel;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.util.AttributeKey;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Bounds the number of clients' connections, and sweeps away one event loop's slow or idle ones.
 * Give {@link #watch} to a server as its connection handler, with HTTP/2 in clear text off.
 */
public final class Connections {
  /** Longer than load balancers keep theirs, so that it is they who close. */
  static final Duration IDLE = Duration.ofMinutes(2);

  /** Near the bound, connections that do nothing make way for those that would. */
  private static final Duration CROWDED_IDLE = Duration.ofSeconds(2);

  private static final AttributeKey<Boolean> WATCHED = AttributeKey.valueOf("usher.watched");
  private static final long SWEEP_MILLIS = 500;
  private static final long FILES_MAX =
      ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
          ? unix.getMaxFileDescriptorCount()
          : Integer.MAX_VALUE;

  /** The time limits in force for one sweep, in milliseconds. */
  record Limits(long head, long body, long idle, long unread) {}

  /** One connection's state. It counts time in sweeps, so that a request reads no clock. */
  interface Watch {
    void sweep(long elapsedMillis, Limits limits);
  }

  private final Vertx vertx;
  private final ClientLimits config;
  private final Drain drain;
  private final AtomicInteger open;
  private final int openMax;
  private final Set<Watch> watches = new HashSet<>();
  private boolean isSweeping;

  /** {@code open} counts the connections of all of the port's event loops. */
  public Connections(Vertx vertx, ClientLimits config, AtomicInteger open) {
    this.vertx = vertx;
    this.config = config;
    this.drain = Drain.of(vertx);
    this.open = open;
    // The rest of the process's files are for origins and stores.
    this.openMax = (int) Math.min(config.connectionsMax(), FILES_MAX / 4 * 3);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // addListener returns the future it was called on.
  public void watch(HttpConnection connection) {
    Channel channel = ((ConnectionBase) connection).channel();
    boolean isRefused = open.incrementAndGet() > openMax;
    Http2ConnectionHandler http2 = channel.pipeline().get(Http2ConnectionHandler.class);
    Watch watch =
        http2 == null
            ? Http1Watch.on(channel, isRefused, config.server(), drain)
            : Http2Watch.on(connection, channel, http2, drain);
    watches.add(watch);
    if (!isSweeping) {
      isSweeping = true;
      vertx.setPeriodic(SWEEP_MILLIS, this::sweep);
    }
    channel.attr(WATCHED).set(true);
    channel
        .closeFuture()
        .addListener(
            closed -> {
              open.decrementAndGet();
              watches.remove(watch);
            });
    if (isRefused && http2 != null) {
      connection.close();
    }
  }

  public static boolean isWatched(Channel channel) {
    return channel.hasAttr(WATCHED);
  }

  private void sweep(long timer) {
    if (watches.isEmpty()) {
      isSweeping = false;
      vertx.cancelTimer(timer);
      return;
    }
    long head = config.head().toMillis();
    long stall = config.stall().toMillis();
    Limits limits =
        open.get() > openMax * 0.9
            ? new Limits(head, Math.min(head, stall), CROWDED_IDLE.toMillis(), stall)
            : new Limits(head, stall, IDLE.toMillis(), stall);
    List.copyOf(watches).forEach(watch -> watch.sweep(SWEEP_MILLIS, limits));
  }
}
