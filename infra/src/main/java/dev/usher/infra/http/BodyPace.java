package dev.usher.infra.http;

/**
 * How far a client's body has fallen behind 500 bytes a second. A limit on silence alone would let
 * a byte now and then hold a connection for ever. Being ahead earns nothing for later.
 */
final class BodyPace {
  private static final long MILLIS_PER_BYTE = 2;

  private long bytes;
  private long behindMillis;

  void count(int arrived) {
    bytes += arrived;
  }

  void restart() {
    bytes = 0;
    behindMillis = 0;
  }

  /** Call on each sweep in which the server was ready for more of the body. */
  long behindAfter(long elapsedMillis) {
    behindMillis = Math.max(0, behindMillis + elapsedMillis - bytes * MILLIS_PER_BYTE);
    bytes = 0;
    return behindMillis;
  }
}
