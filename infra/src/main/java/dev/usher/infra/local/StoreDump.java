package dev.usher.infra.local;

import dev.usher.infra.runtime.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How each private store is copied to one file and made again from it, by the store's own tools. A
 * copy is of one instant, and the store serves meanwhile.
 *
 * <p>Redis comes first, so a backup has every order that was made before its line was copied.
 */
enum StoreDump {
  REDIS("redis", "redis.rdb") {
    @Override
    PrivateServer start(DataFolder data) {
      return PrivateServer.redis(data);
    }

    @Override
    void dump(Path data, int port, Path file) {
      Path cli =
          Programs.find("redis-cli", "valkey-cli")
              .orElseThrow(
                  () -> new Failure("no redis-cli or valkey-cli is on the PATH: install one"));
      Programs.run(
          "copy the private Redis",
          new ProcessBuilder(
              cli.toString(), "-h", LOOPBACK, "-p", String.valueOf(port), "--rdb", file.toString()),
          Map.of("REDISCLI_AUTH", password(KeptSecret.REDIS_PASSWORD, data)),
          COPY_MAX);
    }

    /** A Redis that keeps an append-only file reads a snapshot only as that file's base. */
    @Override
    void load(Path file, DataFolder data) throws IOException {
      Path parts = PrivateFiles.folder(data.privateFolder("redis").resolve("appendonlydir"));
      String base = "appendonly.aof.1.base.rdb";
      Files.move(file, parts.resolve(base));
      PrivateFiles.write(
          parts.resolve("appendonly.aof.manifest"), "file " + base + " seq 1 type b\n");
      try {
        start(data).close();
      } catch (Failure refusal) {
        Path log = data.path().resolve("run/redis.log");
        if (Files.exists(log) && Files.readString(log).contains("RDB format version")) {
          throw new Failure("the backup is of a later Redis than this machine's", refusal);
        }
        throw refusal;
      }
    }
  },

  POSTGRES("postgres", "postgres.dump") {
    @Override
    PrivateServer start(DataFolder data) {
      return PrivateServer.postgres(data);
    }

    @Override
    void dump(Path data, int port, Path file) throws IOException {
      runPostgresTool(
          "copy the private Postgres",
          "pg_dump",
          List.of("--format=custom", "--compress=0", "--file=" + file),
          data,
          port);
    }

    @Override
    void load(Path file, DataFolder data) throws IOException {
      try (PrivateServer server = start(data)) {
        runPostgresTool(
            "load the database",
            "pg_restore",
            List.of("--single-transaction", "--no-owner", "--no-privileges", file.toString()),
            data.path(),
            server.port());
      } catch (Failure refusal) {
        if (String.valueOf(refusal.getMessage()).contains("unsupported version")) {
          throw new Failure("the backup is of a later Postgres than this machine's", refusal);
        }
        throw refusal;
      }
      Files.delete(file);
    }
  };

  private static final String LOOPBACK = "127.0.0.1";
  private static final Duration COPY_MAX = Duration.ofHours(6);

  /** The store's name, which is also that of its folder. */
  final String store;

  /** The name of its copy in a backup. */
  final String entry;

  StoreDump(String store, String entry) {
    this.store = store;
    this.entry = entry;
  }

  abstract PrivateServer start(DataFolder data);

  /** Copies the store of a data folder, which is serving on this port. */
  abstract void dump(Path data, int port, Path file) throws IOException;

  /** Makes the store in a folder that has none, and uses the file up. Throws if it cannot serve. */
  abstract void load(Path file, DataFolder data) throws IOException;

  /** The tool must be of the cluster's own major version, which need not be the first installed. */
  private static void runPostgresTool(
      String attempt, String name, List<String> options, Path data, int port) throws IOException {
    String major = Files.readString(data.resolve("postgres/PG_VERSION")).strip();
    String tool =
        Programs.ofPostgres(name)
            .map(Path::toString)
            .filter(
                it -> major.equals(String.valueOf(Programs.majorVersion(List.of(it, "--version")))))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        "no %s of Postgres %s was found: install it".formatted(name, major)));
    Stream<String> connection =
        Stream.of(
            tool,
            "--host=" + LOOPBACK,
            "--port=" + port,
            "--username=usher",
            "--dbname=usher",
            "--no-password");
    Programs.run(
        attempt,
        new ProcessBuilder(Stream.concat(connection, options.stream()).toList()),
        Map.of(
            "PGPASSWORD", password(KeptSecret.POSTGRES_PASSWORD, data), "PGCONNECT_TIMEOUT", "30"),
        COPY_MAX);
  }

  private static String password(KeptSecret secret, Path data) {
    return secret.read(data).orElseThrow(() -> new Failure(secret.fileIn(data) + " is missing"));
  }
}
