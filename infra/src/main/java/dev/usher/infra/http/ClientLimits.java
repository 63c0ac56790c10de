package dev.usher.infra.http;

import java.time.Duration;

/**
 * What a port allows its clients.
 *
 * @param server what a refusal calls the port's owner, as in "The gateway"
 * @param connectionsMax the most that are open at once
 * @param head how long a request's headers may take
 * @param stall how far a body may fall behind its slowest pace, and how long a reply may lie unread
 */
public record ClientLimits(String server, int connectionsMax, Duration head, Duration stall) {
  public static final ClientLimits BOOKING =
      new ClientLimits("Booking", 100_000, Duration.ofSeconds(10), Duration.ofSeconds(30));

  /** Few, so that a flood here leaves the process's files to its visitors. */
  public static final ClientLimits ADMIN =
      new ClientLimits("The admin port", 1000, Duration.ofSeconds(10), Duration.ofSeconds(30));
}
