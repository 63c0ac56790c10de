package dev.usher.cli.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.infra.local.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the tests of stored data do from outside Usher. */
final class Tools {
  private Tools() {}

  /** Runs one of Postgres's programs on a database, and returns what it printed. */
  static String postgres(String name, String url, String... options) throws Exception {
    Stream<String> command =
        Stream.of(
            Programs.ofPostgres(name).findFirst().orElseThrow().toString(), "--dbname=" + url);
    Process process =
        new ProcessBuilder(Stream.concat(command, Stream.of(options)).toList())
            .redirectErrorStream(true)
            .start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }

  static Path copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path source : tree.toList()) {
        Files.copy(source, to.resolve(from.relativize(source)));
      }
    }
    return to;
  }
}
