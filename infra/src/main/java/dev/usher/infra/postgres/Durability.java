package dev.usher.infra.postgres;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns of the primary's settings that can lose a confirmed order. */
final class Durability {
  private static final Logger LOG = LoggerFactory.getLogger(Durability.class);
  private static final String COMMIT = "synchronous_commit";
  private static final String STANDBYS = "synchronous_standby_names";
  private static final String FSYNC = "fsync";
  private static final String PAGES = "full_page_writes";

  /** As they are for Usher's own sessions. */
  record Settings(String commit, String standbys, String fsync, String pages, boolean hasStandbys) {
    static Settings of(Row row) {
      return new Settings(
          row.getString(COMMIT),
          row.getString(STANDBYS),
          row.getString(FSYNC),
          row.getString(PAGES),
          row.getBoolean("has_standbys"));
    }
  }

  private final boolean expectsStandbys;
  private volatile Map<String, String> risks = Map.of();

  Durability(boolean expectsStandbys, MeterRegistry meters) {
    this.expectsStandbys = expectsStandbys;
    for (String setting : List.of(COMMIT, STANDBYS, FSYNC, PAGES)) {
      Gauge.builder("usher.postgres.unsafe", () -> risks.containsKey(setting) ? 1 : 0)
          .description("1 while this setting of the primary can lose a confirmed order")
          .tag("setting", setting)
          .register(meters);
    }
  }

  void judge(Settings settings) {
    Map<String, String> found = risksOf(settings, expectsStandbys || settings.hasStandbys);
    if (!found.equals(risks)) {
      risks = found;
      if (found.isEmpty()) {
        LOG.info("Postgres's settings no longer put confirmed orders at risk");
      } else {
        LOG.warn("Postgres can lose a confirmed order: {}", String.join("; ", found.values()));
      }
    }
  }

  private static Map<String, String> risksOf(Settings settings, boolean mayFailOver) {
    Map<String, String> found = new TreeMap<>();
    if (settings.commit.equals("off")
        || (mayFailOver && !List.of("on", "remote_apply").contains(settings.commit))) {
      found.put(COMMIT, COMMIT + " is " + settings.commit + ", and should be on");
    }
    if (mayFailOver && settings.standbys.isBlank()) {
      found.put(STANDBYS, STANDBYS + " is empty, so no commit waits for a standby");
    }
    if (settings.fsync.equals("off")) {
      found.put(FSYNC, FSYNC + " is off");
    }
    if (settings.pages.equals("off")) {
      found.put(PAGES, PAGES + " is off");
    }
    return found;
  }
}
