package dev.usher.infra.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Files and folders that only their owner can open, whatever the umask. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Creates a folder, or closes an existing one to other users. */
  static Path folder(Path folder) throws IOException {
    Files.createDirectories(folder);
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }

  /** Creates an empty file, and the folders that lead to it. */
  static Path file(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent(), mode("rwx------"));
    return Files.createFile(file, mode("rw-------"));
  }

  private static FileAttribute<?> mode(String permissions) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
  }

  /** Replaces a file whole, so that a crash leaves the old text or the new. */
  public static void write(Path file, String text) throws IOException {
    Files.move(draft(file, text), file, ATOMIC_MOVE);
  }

  /** Writes text to a new file beside {@code file}. */
  static Path draft(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft", "");
    return Files.writeString(draft, text, WRITE, SYNC);
  }

  /** Everything in a folder, and then the folder. */
  static List<Path> tree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }

  /** Gives a file, or a folder and all in it, to another user. Only root can. */
  static void handOver(Path path, int uid, int gid) throws IOException {
    for (Path each : tree(path)) {
      Files.setAttribute(each, "unix:gid", gid, NOFOLLOW_LINKS);
      Files.setAttribute(each, "unix:uid", uid, NOFOLLOW_LINKS);
    }
  }

  /** Returns once a file's content, or a folder's list of names, is on the disk. */
  static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  static void deleteTree(Path folder) throws IOException {
    if (Files.exists(folder)) {
      for (Path path : tree(folder)) {
        Files.deleteIfExists(path);
      }
    }
  }
}
