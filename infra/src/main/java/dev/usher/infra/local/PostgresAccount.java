package dev.usher.infra.local;

import dev.usher.infra.runtime.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user that Postgres runs as: Usher's own, unless that is root, which Postgres refuses.
 *
 * <p>Another user cannot walk down to a data folder inside a private one, such as root's home. So
 * root opens the cluster's folder first, and Postgres reaches it through the inherited descriptor.
 * No folder has to be opened to others, and Postgres gains no privilege.
 */
sealed interface PostgresAccount {
  /** The start of a command line that runs as this user. */
  List<String> prefix();

  /** A command that runs one of Postgres's programs as this user, on the cluster in a folder. */
  List<String> command(Path program, List<String> options, Path cluster);

  /** Makes a file, or a folder and all in it, this user's. */
  void own(Path path) throws IOException;

  /** The account for a cluster that may not exist yet. */
  static PostgresAccount forCluster(Path cluster) throws IOException {
    if (ownUid() != 0) {
      return new Own();
    }
    Path setpriv =
        Programs.find("setpriv")
            .orElseThrow(
                () ->
                    new Failure(
                        "Postgres will not run as root, and setpriv (util-linux) is missing:"
                            + " install it, run as another user, or give --postgres URL"));
    if (Files.exists(cluster)
        && Files.getAttribute(cluster, "unix:uid") instanceof Integer uid
        && uid != 0) {
      return new Other(setpriv, uid, (Integer) Files.getAttribute(cluster, "unix:gid"));
    }
    try {
      return named(setpriv, "postgres");
    } catch (Failure noSuchUser) {
      return named(setpriv, "nobody");
    }
  }

  /** The user that this process runs as. */
  static int ownUid() {
    return Integer.parseInt(id("-u"));
  }

  private static Other named(Path setpriv, String user) {
    return new Other(
        setpriv, Integer.parseInt(id("-u " + user)), Integer.parseInt(id("-g " + user)));
  }

  private static String id(String arguments) {
    ProcessBuilder id = new ProcessBuilder("/bin/sh", "-c", "command -p id " + arguments);
    return Programs.run("find a user for Postgres", id).strip();
  }

  @SafeVarargs
  private static List<String> join(List<String>... parts) {
    Stream.Builder<String> words = Stream.builder();
    for (List<String> part : parts) {
      part.forEach(words);
    }
    return words.build().toList();
  }

  /** The user that Usher runs as. */
  record Own() implements PostgresAccount {
    @Override
    public List<String> prefix() {
      return List.of();
    }

    @Override
    public List<String> command(Path program, List<String> options, Path cluster) {
      return join(List.of("env", "PGDATA=" + cluster, program.toString()), options);
    }

    @Override
    public void own(Path path) {}
  }

  /** The user that root steps down to. */
  record Other(Path setpriv, int uid, int gid) implements PostgresAccount {
    @Override
    public List<String> prefix() {
      return List.of(setpriv.toString(), "--reuid=" + uid, "--regid=" + gid, "--clear-groups");
    }

    @Override
    public List<String> command(Path program, List<String> options, Path cluster) {
      String script = "exec 9<\"$0\" && PGDATA=/proc/self/fd/9 exec \"$@\"";
      return join(
          List.of("/bin/sh", "-c", script, cluster.toString()),
          prefix(),
          List.of(program.toString()),
          options);
    }

    @Override
    public void own(Path path) throws IOException {
      if (!Files.getAttribute(path, "unix:uid").equals(uid)) {
        PrivateFiles.handOver(path, uid, gid);
      }
    }
  }
}
