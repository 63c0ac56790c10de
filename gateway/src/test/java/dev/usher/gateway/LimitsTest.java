package dev.usher.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nobody holds a connection by being slow, or fills the memory with a header. */
class LimitsTest extends ProxyFixture {
  private static final Duration SHORT = Duration.ofSeconds(1);

  @Test
  void anOversizedHeadIsRefusedBeforeItEnds() throws Exception {
    Wire headers = connect().send("GET /shop HTTP/1.1\nCookie: " + "x".repeat(33_000));
    assertThat(headers.problem(431)).isEqualTo("headers_too_large");
    assertThat(headers.untilClosed()).isEmpty();
    Wire many = connect().send("GET /shop HTTP/1.1\n" + "A: 123456789\n".repeat(3000));
    assertThat(many.problem(431)).isEqualTo("headers_too_large");
    Wire url = connect().send("GET /shop?" + "x".repeat(8200));
    assertThat(url.problem(414)).isEqualTo("url_too_long");

    Wire client = connect().send(request("GET", "Cookie: " + "x".repeat(31_000)));
    WireOrigin.Call call = origin.next();
    assertThat(call.head().header("Cookie")).hasSize(31_000);
    call.wire().send("HTTP/1.1 200 OK\nSet-Cookie: " + "x".repeat(66_000));
    assertThat(client.problem(502)).isEqualTo("origin_malformed");
  }

  @Test
  void headersThatTrickleAreCutOffHoweverSteadilyTheyCome() throws Exception {
    int port = addGateway(limits(SHORT, 1000));
    Wire first = connect(port).send("GET /shop HTTP/1.1\nX-Slow: ");
    Wire second = connect(port).send("GET /open HTTP/1.1\nHost: shop.test\n\n");
    second.expect(200);
    second.send("GET /shop HTTP/1.1\nX-Slow: ");

    await()
        .atMost(Duration.ofSeconds(Wire.PATIENCE_SECONDS))
        .until(() -> Boolean.logicalAnd(isAnswered(first), isAnswered(second)));
    for (Wire slow : List.of(first, second)) {
      assertThat(slow.problem(408)).isEqualTo("request_timeout");
      assertThat(slow.untilClosed()).isEmpty();
    }
  }

  @Test
  void aJoinWhoseBodyNeverComesIsTimedOut() throws Exception {
    Wire join =
        connect(addGateway(limits(SHORT, 1000)))
            .send("POST /_usher/rooms/gala/join HTTP/1.1\nHost: shop.test\nContent-Length: 9\n\n{");

    assertThat(join.problem(408)).isEqualTo("request_timeout");
    assertThat(join.untilClosed()).isEmpty();
  }

  private static boolean isAnswered(Wire slow) throws IOException {
    if (slow.in.available() > 0) {
      return true;
    }
    slow.send("x");
    return false;
  }

  @Test
  void whoeverStandsStillIsTimedOutAndTheSessionIsKept() throws Exception {
    int port = addGateway(limits(SHORT, 1000));
    Wire unanswered = connect(port).send(request("GET"));
    Wire silent = origin.next().wire();
    Wire halfAnswered = connect(port).send(request("GET"));
    origin.next().wire().send("HTTP/1.1 200 OK\nContent-Length: 9\n\ndown");
    Wire halfSent = connect(port).send(request("PUT", "Content-Length: 9") + "up");
    Wire starved = origin.next().wire();
    Wire listener = connect(port).send(request("GET"));
    Wire events = origin.next().wire().send("HTTP/1.1 200 OK\nContent-Type: text/event-stream\n\n");
    Wire unread = connect(port).send(request("PUT", "Content-Length: " + Payload.BYTES));
    origin.next();
    new Payload().sendTo(unread.out);
    connect(port).send(request("GET"));
    Payload download = new Payload();
    download.sendTo(origin.next().wire().send("HTTP/1.1 200 OK\n\n").out);

    assertThat(unanswered.problem(504)).isEqualTo("origin_timeout");
    assertThat(silent.untilClosed()).isEmpty();
    assertThat(halfAnswered.untilClosed()).endsWith("down");
    assertThat(halfSent.problem(408)).isEqualTo("request_timeout");
    assertThat(starved.untilClosed()).isEqualTo("up");
    assertThat(unread.problem(504)).isEqualTo("origin_timeout");
    assertThatThrownBy(download::awaitSent).hasRootCauseInstanceOf(SocketException.class);

    events.send("data: quiet until now");
    listener.head();
    assertThat(listener.chunk()).isEqualTo("data: quiet until now");
    assertSessionKept();
  }

  @Test
  void aFullGatewaySaysSoAndServesAgainOnceAConnectionCloses() throws Exception {
    int port = addGateway(limits(Duration.ofSeconds(100), 1));
    Wire holder = connect(port).send(request("GET"));
    origin.next();
    try (Wire late = connect(port).send(request("GET"))) {
      assertThat(late.problem(503)).isEqualTo("too_many_connections");
    }
    holder.close();
    await().until(() -> RawHttp.status(port, "/open", "shop.test") == 200);
  }
}
