package dev.usher.infra.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.usher.infra.runtime.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The folder that {@code --data} names, held by one Usher at a time. */
public final class DataFolder implements AutoCloseable {
  static final String LOCK = "usher.lock";

  /** Where a restore builds the folder's content. It is gone once that is all in place. */
  static final String RESTORING = "restoring";

  /** A process that closes any descriptor of a file loses its lock, so it must not open two. */
  private static final Set<Path> HELD_BY_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;
  private final boolean temporary;

  private DataFolder(Path path, FileChannel lock, boolean temporary) {
    this.path = path;
    this.lock = lock;
    this.temporary = temporary;
  }

  /** Creates the folder if need be, and locks it. The kernel drops the lock of a killed process. */
  public static DataFolder open(Path folder) {
    DataFolder data = lock(create(folder), false);
    if (Files.exists(data.path.resolve(RESTORING))) {
      data.close();
      throw new Failure(
          "a restore into %s did not finish: run `usher restore` again".formatted(data.path));
    }
    return data;
  }

  /** A new folder that is deleted on closing. */
  public static DataFolder temporary() {
    try {
      return lock(Files.createTempDirectory("usher-").toRealPath(), true);
    } catch (IOException e) {
      throw Failure.ofFile("create a temporary folder", e);
    }
  }

  /** An existing folder keeps its mode: what Usher puts in it is private by its own. */
  static Path create(Path folder) {
    try {
      return (Files.isDirectory(folder) ? folder : PrivateFiles.folder(folder)).toRealPath();
    } catch (IOException e) {
      throw Failure.ofFile("create the data folder " + folder, e);
    }
  }

  /** Locks a folder that exists, by its real path. */
  static DataFolder lock(Path path, boolean temporary) {
    return tryLock(path, temporary).orElseThrow(() -> inUse(path));
  }

  /** The same, or nothing while an Usher holds it. */
  static Optional<DataFolder> tryLock(Path path, boolean temporary) {
    if (!HELD_BY_THIS_PROCESS.add(path)) {
      return Optional.empty();
    }
    try {
      FileChannel lock =
          FileChannel.open(
              path.resolve(LOCK),
              Set.of(CREATE, WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      if (lock.tryLock() == null) {
        lock.close();
        HELD_BY_THIS_PROCESS.remove(path);
        return Optional.empty();
      }
      String pid = ProcessHandle.current().pid() + "\n";
      lock.truncate(0).write(ByteBuffer.wrap(pid.getBytes(UTF_8)));
      return Optional.of(new DataFolder(path, lock, temporary));
    } catch (IOException e) {
      HELD_BY_THIS_PROCESS.remove(path);
      throw Failure.ofFile("use the data folder " + path, e);
    }
  }

  private static Failure inUse(Path path) {
    try {
      String pid =
          HELD_BY_THIS_PROCESS.contains(path)
              ? String.valueOf(ProcessHandle.current().pid())
              : Files.readString(path.resolve(LOCK)).strip();
      return new Failure(
          "the data folder %s is in use by another Usher (process %s): stop it, or give another --data"
              .formatted(path, pid));
    } catch (IOException e) {
      return Failure.ofFile("use the data folder " + path, e);
    }
  }

  public Path path() {
    return path;
  }

  /** A folder inside this one that other users cannot enter. */
  public Path privateFolder(String name) {
    try {
      return PrivateFiles.folder(path.resolve(name));
    } catch (IOException e) {
      throw Failure.ofFile("create " + path.resolve(name), e);
    }
  }

  @Override
  public synchronized void close() {
    if (!lock.isOpen()) {
      return;
    }
    try (lock) {
      if (temporary) {
        PrivateFiles.deleteTree(path);
      }
    } catch (IOException e) {
      throw Failure.ofFile("let go of " + path, e);
    } finally {
      HELD_BY_THIS_PROCESS.remove(path);
    }
  }
}
