package dev.usher.cli.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.booking.BookingConfig.Payments;
import dev.usher.cli.stack.Stack;
import dev.usher.cli.stack.StackBuilder;
import dev.usher.cli.testing.Outcome;
import io.vertx.core.json.JsonObject;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Adds a release's samples. Its name keeps it out of the suite; their README says how to run it.
 */
class SampleMaker {
  @TempDir Path data;

  @Test
  void make() throws Exception {
    Path sample = SamplesTest.SAMPLES.resolve(System.getProperty("release", ""));
    assertThat(sample).as("-Drelease must name a release that has no samples").doesNotExist();
    Files.writeString(
        data.resolve("secret"), "sample-secret-that-everyone-can-read-never-use-it\n");
    Files.writeString(data.resolve("admin-token"), "sample-admin-token\n");
    StackBuilder usher = Stack.builder().data(data).payments(Payments.SANDBOX);
    try (Stack stack = usher.start()) {
      String update = "UPDATE ticket_key SET secret = 'sample-ticket-key-that-everyone-can-read'";
      Tools.postgres("psql", stack.postgresUrl(), "--command=" + update);
    }
    try (Stack stack = usher.start()) {
      JsonObject told = LittleSale.runOn(stack);
      Files.createDirectories(sample.resolve("data"));
      Files.writeString(sample.resolve("told.json"), told.encodePrettily() + "\n");
      Files.writeString(sample.resolve("database.sql"), portableDump(stack.postgresUrl()));
      Outcome.of("backup", sample.resolve("backup.zip"), "--data", data).output();
    }
    try (FileSystem backup = FileSystems.newFileSystem(sample.resolve("backup.zip"))) {
      Files.copy(backup.getPath("redis.rdb"), sample.resolve("redis.rdb"));
    }
    for (String name : new String[] {"secret", "admin-token", "gateway"}) {
      Tools.copyTree(data.resolve(name), sample.resolve("data").resolve(name));
    }
  }

  /** Without its comments, and the lines that only some versions of Postgres understand. */
  private static String portableDump(String url) throws Exception {
    return Tools.postgres("pg_dump", url, "--no-owner", "--no-privileges")
        .replaceAll("(?m)^(\\\\(un)?restrict .*|SET transaction_timeout .*|--\\n--.*\\n--)\\n", "")
        .replaceAll("\\n{3,}", "\n\n");
  }
}
