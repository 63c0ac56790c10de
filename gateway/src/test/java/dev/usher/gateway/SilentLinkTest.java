package dev.usher.gateway;

import static dev.usher.gateway.RedisServers.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.infra.testing.TestStores;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A link on which Redis runs every call, and none of its replies arrives. */
class SilentLinkTest {
  private final NetClient client = Site.VERTX.createNetClient();
  private final Set<NetSocket> open = ConcurrentHashMap.newKeySet();
  private final Set<NetSocket> silenced = ConcurrentHashMap.newKeySet();
  private TestStores.Store redis;
  private NetServer relay;
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    redis = TestStores.ownRedis();
    int port = URI.create(redis.url()).getPort();
    relay =
        Site.await(
            Site.VERTX
                .createNetServer()
                .connectHandler(near -> relay(near, port))
                .listen(0, "127.0.0.1"));
    site = new Site(folder, redis.url().replace(":" + port + "/", ":" + relay.actualPort() + "/"));
  }

  @AfterEach
  void close() {
    site.close();
    Site.await(relay.close().eventually(client::close));
    redis.close();
  }

  private void relay(NetSocket near, int port) {
    open.add(near.pause().closeHandler(closed -> open.remove(near)));
    client
        .connect(port, "127.0.0.1")
        .onSuccess(
            far -> {
              far.handler(
                  reply -> {
                    if (!silenced.contains(near)) {
                      near.write(reply);
                    }
                  });
              near.pipeTo(far);
            });
  }

  @Test
  void everySilentConnectionIsReplacedAndALeaveWhoseReplyWasLostFreesOneSlot() {
    site.room(1, 600, "{}");
    Fan inside = site.fan().join().poll();
    List<Fan> fans = site.line(3);
    site.pass(2, fans);
    int connections = open.size();

    silenced.addAll(open);
    inside.leave();
    until(() -> open.size() == connections && open.stream().noneMatch(silenced::contains));
    site.settleOnceRedisAnswers();
    site.pass(4, fans);

    assertThat(fans).extracting(Fan::wasAdmitted).containsExactly(true, false, false);
    assertThat(site.live().getMap()).containsEntry("admittedLastMinute", 2);
  }
}
