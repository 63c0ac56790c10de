package dev.usher.cli.serve;

import dev.usher.cli.stack.StackBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where booking's database is. */
final class PostgresOptions {
  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description = "Booking's Postgres. Default: a private one under --data")
  private @Nullable String url;

  StackBuilder addTo(StackBuilder stack) {
    return stack.postgres(url);
  }
}
