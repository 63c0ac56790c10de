package dev.usher.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.infra.testing.TestStores;
import dev.usher.pass.Key;
import io.vertx.redis.client.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Places, sessions and limits through restarts of a gateway and of Redis. */
class RestartTest {
  private TestStores.Store redis;
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    redis = TestStores.ownRedis();
    site = new Site(folder, redis.url());
  }

  @AfterEach
  void close() {
    site.close();
    redis.close();
  }

  private Site.Node restartGateway(int awaySeconds, List<Key> secrets) {
    Site.Node old = site.first();
    site.stop(old);
    site.jump(awaySeconds);
    return site.addGateway(old.data(), secrets);
  }

  private void awaitReady(int status) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> site.nodes.stream().allMatch(it -> it.admin().get("/readyz").status() == status));
  }

  @Test
  void aGatewayAwayForMinutesComesBackWithEveryPlaceAndSession() {
    site.room(1, 6000, "{'sessionSeconds':3000}");
    Fan inside = site.fan().join().poll();
    List<Fan> fans = site.line(5);
    site.pass(8, fans);

    Site.Node back = restartGateway(300, List.of(Site.SECRET));

    fans.forEach(fan -> fan.via(back));
    assertThat(fans.get(4).poll().position()).as("before the others have polled").isEqualTo(5);
    assertThat(inside.via(back).shop().status()).isEqualTo(200);
    inside.leave();
    site.pass(8, fans);
    assertThat(fans).extracting(Fan::wasAdmitted).containsExactly(true, false, false, false, false);
  }

  @Test
  void whileRedisIsAwaySessionsGoOnPollsAreAnsweredAndJoinsGet503() {
    site.room(1, 6000, "{'sessionSeconds':30}");
    Fan inside = site.fan().join().poll();
    List<Fan> fans = site.line(3);
    site.pass(2, fans);

    redis.kill();
    awaitReady(503);
    site.jump(70);

    assertThat(inside.shop().status()).isEqualTo(200);
    assertThat(fans.get(2).poll().position()).isEqualTo(3);
    assertThat(site.http().post("/_usher/rooms/gala/join").expect(503).header("Retry-After"))
        .isNotNull();
    assertThat(site.http().header("Accept", "text/html").get("/shop").expect(503).body())
        .contains("<title");
    assertThat(site.admin().patch(Site.ROOM, "{}").status()).isEqualTo(503);

    redis.restart();
    awaitReady(200);
    site.pass(8, fans);
    assertThat(inside.shop().status()).isEqualTo(200);
    assertThat(fans).noneMatch(Fan::wasAdmitted);
  }

  @Test
  void aSessionThatBeganJustAsRedisWentAwayGoesOnAtEveryGatewayForLongerThanItsPass() {
    Site.Node other = site.addGateway();
    site.room(1, 60, "{}");
    Fan inside = site.fan().join();
    redis.kill();

    for (int request = 0; request < 4; request++) {
      inside.via(other).shop().expect(200);
      site.jump(45);
    }
  }

  @Test
  void aRoomSetToAdmitLetsVisitorsPastWhileRedisIsAway() {
    site.room(1, 60, "{'whenStoreDown':'admit'}");
    site.fan().join().poll();
    redis.kill();

    Site.await(site.first().gateway().catchUp().otherwiseEmpty());
    site.fan().shop().expect(200);
    assertThat(site.fan().shop().json().getJsonObject("headers").getString("usher-pass"))
        .isNotNull();
  }

  @Test
  void anEmptiedRedisGetsBackTheLineTheSessionsTheSpentPlacesAndTheMinutesCount() {
    site.addGateway();
    site.room(3, 36, "{}");
    List<Fan> first = site.line(3);
    List<Fan> fans = site.line(40);
    first.forEach(Fan::poll);
    site.pass(2, fans);
    fans.get(0).leave();
    site.settle();

    site.redis(Command.FLUSHALL);
    site.settle();

    assertThat(site.live().getMap())
        .containsEntry("active", 3)
        .containsEntry("admittedLastMinute", 3)
        .containsEntry("waiting", 39);
    assertThat(first).allMatch(fan -> fan.shop().status() == 200);
    assertThat(fans.get(0).poll().state()).isEqualTo("ended");
    assertThat(site.fan().join().position()).isEqualTo(40);
    first.get(0).leave();
    site.pass(9, fans.subList(1, 40));
    assertThat(fans).filteredOn(Fan::wasAdmitted).containsExactly(fans.get(1));
  }

  @Test
  void anEmptyRedisNeverMeansThatNothingIsGuarded() {
    site.room(1, 60, "{'state':'paused'}");
    Fan fan = site.line(3).get(2);
    Site.Node old = site.first();
    site.stop(old);
    site.redis(Command.FLUSHALL);
    site.jump(30);

    Site.Node back = site.addGateway(old.data(), List.of(Site.SECRET));

    assertThat(back.http().get("/shop").status()).isEqualTo(429);
    assertThat(fan.via(back).poll().position()).as("repeated while the roll rebuilds").isEqualTo(3);
  }

  @Test
  void aGatewayWithAnotherSecretIsRefusedAndARotationKeepsPlacesAndPasses() {
    site.room(1, 60, "{}");
    List<Fan> fans = site.line(2);
    Key next = Key.ofSecret("the next secret, which is as long");
    Path data = site.first().data();

    assertThatThrownBy(() -> site.addGateway(data, List.of(next)))
        .hasMessageContaining("USHER_SECRET");
    Site.Node rotated = restartGateway(0, List.of(next, Site.SECRET));

    assertThat(fans.get(0).via(rotated).shop().status()).isEqualTo(200);
    assertThat(fans.get(1).via(rotated).poll().position()).isEqualTo(1);
  }
}
