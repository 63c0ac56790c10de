package dev.usher.faults.fleet;

import static java.util.stream.Collectors.joining;

import dev.usher.infra.local.Programs;
import dev.usher.infra.testing.Http;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** HAProxy: round robin with no stickiness, and no retry of a request that a server has received. */
public final class Balancer implements AutoCloseable {
  public final int gatewayPort = Site.port();
  public final int bookingPort = Site.port();
  public final int bookingAdminPort = Site.port();

  private final int statsPort = Site.port();
  private Child process;

  void start(Site site, List<Node> gateways, List<Node> bookings) {
    Path settings =
        site.write(
            "haproxy.cfg",
            """
            global
              maxconn 2000
              nbthread 1
            defaults
              mode http
              balance roundrobin
              option redispatch 1
              option httpchk GET /readyz
              default-server check inter 500ms fall 2 rise 1
              timeout check 2s
              timeout connect 3s
              timeout client 120s
              timeout server 60s
            frontend stats
              bind 127.0.0.1:%d
              stats uri /
            """
                    .formatted(statsPort)
                + pool("gateways", gatewayPort, gateways, node -> node.port)
                + pool("bookings", bookingPort, bookings, node -> node.port)
                + pool("offices", bookingAdminPort, bookings, node -> node.adminPort));
    String program = Programs.find("haproxy").map(Path::toString).orElse("/usr/sbin/haproxy");
    process =
        new Child(site.log("haproxy"), "KILL", Map.of(), List.of(program, "-f", settings.toString()));
  }

  private static String pool(String name, int port, List<Node> nodes, ToIntFunction<Node> portOf) {
    return "listen %s\n  bind 127.0.0.1:%d\n".formatted(name, port)
        + nodes.stream()
            .map(
                node ->
                    "  server %s 127.0.0.1:%d port %d\n"
                        .formatted(node.name, portOf.applyAsInt(node), node.adminPort))
            .collect(joining());
  }

  /** Whether it sends requests to every server. */
  boolean usesAll() {
    return !Http.at(statsPort).get("/;csv").body().contains(",DOWN");
  }

  @Override
  public void close() {
    process.end("KILL");
  }
}
