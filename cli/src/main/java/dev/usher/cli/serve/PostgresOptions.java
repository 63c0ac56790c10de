package dev.usher.cli.serve;

import dev.usher.cli.stack.StackBuilder;
import dev.usher.infra.runtime.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where booking's database is. */
final class PostgresOptions {
  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description =
          "Booking's Postgres, with one host or several. Default: a private one under --data")
  private @Nullable String url;

  @Option(
      names = "--postgres-replicas",
      paramLabel = "URL",
      description = "Standbys of --postgres that answer maps and searches while they keep up")
  private @Nullable String replicasUrl;

  StackBuilder addTo(StackBuilder stack) {
    if (replicasUrl != null && url == null) {
      throw new Failure("--postgres-replicas needs --postgres: a private Postgres has no replicas");
    }
    return stack.postgres(url).booking(config -> config.withReplicas(replicasUrl));
  }
}
