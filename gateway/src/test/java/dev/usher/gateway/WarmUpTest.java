package dev.usher.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WarmUpTest extends SiteTest {
  @Test
  void aGatewayServesWhileItWarmsUpButIsReadyOnlyAfterwardsAndNoTraceIsLeft() {
    site.room(10, 60, "{}");
    Future<Long> warmed = site.first().gateway().warmUp(Duration.ofSeconds(1));
    Throwable unready = site.first().gateway().readyButForStores().cause();

    assertThat(site.fan().join().state()).isEqualTo("admitted");

    assertThat(Site.await(warmed)).isGreaterThan(24);
    assertThat(unready).hasMessage("it is warming up");
    site.admin().get("/readyz").expect(200);
    assertThat(site.admin().get("/api/rooms").json().getJsonArray("rooms")).hasSize(1);
    assertThat(site.redis(Command.KEYS, "*~*")).isEmpty();
    assertThat(site.admin().get("/metrics").body()).doesNotContain("~");
  }
}
