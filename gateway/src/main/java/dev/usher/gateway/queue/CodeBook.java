package dev.usher.gateway.queue;

import dev.usher.gateway.place.Place;
import dev.usher.gateway.queue.BookFile.Entry;
import dev.usher.gateway.rooms.Room;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The digests of the codes that this gateway added to a room, and of the codes and accounts that it
 * saw used or ejected, for a Redis that loses them. There may be millions, so they stay on disk.
 *
 * <p>Any thread may note a use. The rest is for the keeper's event loop.
 */
final class CodeBook {
  private static final Logger LOG = LoggerFactory.getLogger(CodeBook.class);

  private final Vertx vertx;
  private final BookFile added;
  private final BookFile used;

  /** By lane and bucket. A code that is entered over and over must not fill the disk. */
  private final Map<String, BitSet> placesNoted = new HashMap<>();

  private List<Entry> unsaved = new ArrayList<>();

  CodeBook(Vertx vertx, Path folder, Room room) {
    String name = room.id() + "." + room.generation();
    this.vertx = vertx;
    this.added = new BookFile(folder.resolve(name + ".added"));
    this.used = new BookFile(folder.resolve(name + ".used"));
  }

  Future<Void> add(String lane, List<String> keys) {
    return append(added, keys.stream().map(key -> new Entry(key, lane, true)).toList());
  }

  synchronized void noteUse(String key, Place place, boolean isCode) {
    BitSet noted =
        placesNoted.computeIfAbsent(place.bucket() + place.lane(), bucket -> new BitSet());
    if (!noted.get(place.number())) {
      noted.set(place.number());
      unsaved.add(new Entry(key, "=" + Scripts.spell(place), isCode));
    }
  }

  /** What the holder had {@code before} says which lane counts them. */
  synchronized void noteEjection(String key, String before, boolean isCode) {
    unsaved.add(new Entry(key, before, isCode));
    unsaved.add(new Entry(key, "ejected", false));
  }

  /** Writes what has been noted since the last call. */
  Future<Void> save() {
    return append(used, takeUnsaved());
  }

  Future<Void> replayUsed(Function<List<Entry>, Future<?>> merge) {
    return save().compose(saved -> replay(used, 0, merge));
  }

  Future<Void> replayAdded(Function<List<Entry>, Future<?>> merge) {
    return replay(added, 0, merge);
  }

  void delete() {
    vertx.executeBlocking(() -> Files.deleteIfExists(added.path()));
    vertx.executeBlocking(() -> Files.deleteIfExists(used.path()));
  }

  private synchronized List<Entry> takeUnsaved() {
    List<Entry> taken = unsaved;
    unsaved = new ArrayList<>();
    return taken;
  }

  /** Redis has them already, so a full disk stops nothing. */
  private Future<Void> append(BookFile file, List<Entry> entries) {
    if (entries.isEmpty()) {
      return Future.succeededFuture();
    }
    return vertx
        .<Void>executeBlocking(
            () -> {
              file.append(entries);
              return null;
            })
        .onFailure(cause -> LOG.warn("Cannot save {}: {}", file.path(), cause.toString()))
        .otherwiseEmpty();
  }

  private Future<Void> replay(BookFile file, long from, Function<List<Entry>, Future<?>> merge) {
    if (from < 0) {
      return Future.succeededFuture();
    }
    return vertx
        .executeBlocking(() -> file.read(from))
        .onFailure(cause -> LOG.warn("Cannot read {}: {}", file.path(), cause.toString()))
        .otherwise(new BookFile.Page(List.of(), -1))
        .compose(
            page ->
                page.entries().isEmpty()
                    ? Future.succeededFuture(page.next())
                    : merge.apply(page.entries()).map(page.next()))
        .compose(next -> replay(file, next, merge));
  }
}
