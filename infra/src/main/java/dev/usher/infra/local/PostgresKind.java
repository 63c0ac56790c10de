package dev.usher.infra.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.usher.infra.runtime.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a private Postgres is set up and run. */
final class PostgresKind implements PrivateServer.Kind {
  private static final int VERSION_MIN = 15;

  private final Path cluster;
  private final PostgresAccount account;
  private final Path program;
  private final String password;

  PostgresKind(DataFolder data) {
    cluster = data.path().resolve("postgres");
    try {
      account = PostgresAccount.forCluster(cluster);
      program = findProgram().toRealPath();
    } catch (IOException e) {
      throw Failure.ofFile("use " + cluster, e);
    }
    if (Files.exists(cluster) && KeptSecret.POSTGRES_PASSWORD.read(data.path()).isEmpty()) {
      throw new Failure(
          "%s is missing, and the database in %s needs it: restore it"
              .formatted(KeptSecret.POSTGRES_PASSWORD.fileIn(data.path()), cluster));
    }
    password = KeptSecret.POSTGRES_PASSWORD.readOrGenerate(data.path());
  }

  /** A cluster opens only in the major version that made it. */
  private Path findProgram() throws IOException {
    if (Files.notExists(cluster)) {
      return findProgram(VERSION_MIN, Integer.MAX_VALUE)
          .orElseThrow(
              () ->
                  new Failure(
                      "no Postgres server 15 or later was found that can run: install one, or give"
                          + " --postgres URL"));
    }
    String version = Files.readString(cluster.resolve("PG_VERSION")).strip();
    return Optional.of(version)
        .filter(text -> text.matches("\\d{1,3}"))
        .map(Integer::parseInt)
        .flatMap(major -> findProgram(major, major))
        .orElseThrow(
            () ->
                new Failure(
                    "%s was made by Postgres %s, which was not found: install it, or use pg_upgrade"
                        .formatted(cluster, version)));
  }

  private Optional<Path> findProgram(int versionMin, int versionMax) {
    return Programs.ofPostgres("postgres")
        .filter(
            candidate -> {
              Stream<String> ask = Stream.of(candidate.toString(), "--version");
              int version =
                  Programs.majorVersion(Stream.concat(account.prefix().stream(), ask).toList());
              return versionMin <= version && version <= versionMax;
            })
        .findFirst();
  }

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public String stopSignal() {
    return "INT";
  }

  @Override
  public String readyLine() {
    // A standby goes on with "read-only connections".
    return "database system is ready to accept";
  }

  @Override
  public void prepare(long lastPid) throws IOException {
    if (Files.notExists(cluster)) {
      createCluster();
    }
    account.own(PrivateFiles.folder(cluster));
    Path settings = cluster.resolve("postgresql.conf");
    PrivateFiles.write(settings, Programs.resource("postgresql.conf"));
    account.own(settings);
    // Postgres would refuse to start if some other process now had the id of the one that is gone.
    Path lock = cluster.resolve("postmaster.pid");
    if (Files.exists(lock) && Files.readString(lock).matches("(?s)(" + lastPid + "\n.*)?")) {
      Files.delete(lock);
    }
  }

  /**
   * Built aside and then renamed, so that a crash part of the way leaves no half-made cluster. Each
   * try has a folder of its own, since the initdb of an Usher that was killed may still be writing.
   */
  private void createCluster() throws IOException {
    Path drafts = PrivateFiles.folder(cluster.resolveSibling("postgres.drafts"));
    Path draft = Files.createTempDirectory(drafts, "");
    account.own(draft);
    run(
        program.resolveSibling("initdb"),
        List.of(
            "--username=usher",
            "--pwfile=/dev/stdin",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C"),
        draft,
        password);
    run(
        program,
        List.of("--single", "-c", "exit_on_error=on", "postgres"),
        draft,
        "CREATE DATABASE usher");
    Files.move(draft, cluster, ATOMIC_MOVE);
    PrivateFiles.deleteTree(drafts);
  }

  private void run(Path tool, List<String> options, Path draft, String input) throws IOException {
    Path inputFile = PrivateFiles.draft(draft, input + "\n");
    try {
      account.own(inputFile);
      Programs.run(
          "create the private Postgres in " + cluster,
          new ProcessBuilder(account.command(tool, options, draft))
              .redirectInput(inputFile.toFile()));
    } finally {
      Files.delete(inputFile);
    }
  }

  @Override
  public ProcessBuilder command(int port, String tag) {
    List<String> options = List.of("-p", String.valueOf(port), "-c", "cluster_name=" + tag);
    return new ProcessBuilder(account.command(program, options, cluster)).directory(new File("/"));
  }

  @Override
  public String url(int port) {
    return "postgresql://usher:%s@127.0.0.1:%d/usher".formatted(password, port);
  }
}
