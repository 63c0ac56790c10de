package dev.usher.gateway.stock;

import dev.usher.gateway.rooms.Room;
import dev.usher.gateway.tls.OriginTrust;
import dev.usher.infra.http.Fields;
import dev.usher.infra.http.Problem;
import dev.usher.infra.http.Value;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks each room's origin what is left, and does without when the origin does not say.
 *
 * <p>The same question shows when an origin cannot sell, whether or not anybody is inside: it
 * answers 503, or it used to tell its stock and has now missed three pulls in a row.
 */
public final class StockPuller {
  public static final long PERIOD_MILLIS = 2000;

  private static final Logger LOG = LoggerFactory.getLogger(StockPuller.class);
  private static final int SILENCES_MAX = 3;

  private static final long TIMEOUT_MILLIS = 1900;
  private static final int BODY_BYTES_MAX = 256 * 1024;
  private static final int OFFERS_SHOWN_MAX = 12;
  private static final long COUNT_MAX = 1_000_000_000_000_000L;

  /** News outlasts a few failed pulls, so that a busy origin does not make a room flicker. */
  private static final int FAILURES_MAX = 15;

  /** A room that takes news of its stock. */
  public interface Stocked {
    Room room();

    /** Null when the origin tells none. */
    void setStock(@Nullable Stock stock);

    /** While its origin is down, a room admits nobody. */
    void setOriginDown(boolean isDown);
  }

  /** What the pulls for one room have shown so far. */
  private static final class History {
    boolean tellsStock;
    boolean isDown;
    int failures;
    int silences;
  }

  private record Answer(int status, Buffer body) {}

  private final HttpClient client;
  private final URI defaultOrigin;
  private final OriginTrust trust;
  private final Supplier<Collection<? extends Stocked>> rooms;
  private final Map<Stocked, History> histories = new WeakHashMap<>();

  public StockPuller(
      Vertx vertx,
      URI defaultOrigin,
      OriginTrust trust,
      Supplier<Collection<? extends Stocked>> rooms) {
    this.client = vertx.createHttpClient(new PoolOptions().setMaxWaitQueueSize(2000));
    this.defaultOrigin = defaultOrigin;
    this.trust = trust;
    this.rooms = rooms;
  }

  /** Pulls for every room. It never fails. */
  public Future<Void> pull() {
    return Future.join(rooms.get().stream().map(this::pull).toList()).otherwiseEmpty().mapEmpty();
  }

  private Future<Answer> pull(Stocked stocked) {
    Room room = stocked.room();
    RequestOptions request =
        new RequestOptions()
            .setAbsoluteURI(
                room.originOr(defaultOrigin).resolve("/_usher/stock/" + room.id()).toString())
            .setSslOptions(trust.options())
            .setConnectTimeout(TIMEOUT_MILLIS)
            .putHeader("Accept", "application/json");
    return client
        .request(request)
        .compose(StockPuller::fetch)
        .andThen((answer, failure) -> learn(stocked, failure == null ? answer : null));
  }

  private void learn(Stocked stocked, @Nullable Answer answer) {
    History history = histories.computeIfAbsent(stocked, unknown -> new History());
    int status = answer == null ? 0 : answer.status;
    Stock stock = answer == null ? null : stockIn(answer);
    if (stock != null || status == 404) {
      history.failures = 0;
      history.tellsStock = stock != null;
      stocked.setStock(stock);
    } else if (++history.failures >= FAILURES_MAX) {
      stocked.setStock(null);
    }

    // A 502 or a 504 is a load balancer's word that the origin was silent.
    boolean isSilent = status == 0 || status == 502 || status == 504;
    history.silences = isSilent ? history.silences + 1 : 0;
    boolean isDown =
        isSilent
            ? history.isDown || (history.tellsStock && history.silences >= SILENCES_MAX)
            : status == 503;
    if (isDown != history.isDown) {
      history.isDown = isDown;
      stocked.setOriginDown(isDown);
      if (isDown) {
        LOG.warn("Room {} admits nobody until its origin can sell again", stocked.room().id());
      } else {
        LOG.info("The origin of room {} is back", stocked.room().id());
      }
    }
  }

  private static @Nullable Stock stockIn(Answer answer) {
    try {
      return answer.status == 404 ? null : parse(answer.body);
    } catch (Problem nonsense) {
      return null;
    }
  }

  private static Future<Answer> fetch(HttpClientRequest request) {
    return request
        .send()
        .compose(StockPuller::read)
        .timeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .onFailure(cause -> request.reset());
  }

  private static Future<Answer> read(HttpClientResponse response) {
    Promise<Buffer> whole = Promise.promise();
    Buffer body = Buffer.buffer();
    response
        .handler(
            chunk -> {
              if (body.appendBuffer(chunk).length() > BODY_BYTES_MAX) {
                whole.tryComplete(Buffer.buffer());
                response.request().reset();
              }
            })
        .exceptionHandler(whole::tryFail)
        .endHandler(end -> whole.tryComplete(body));
    return whole.future().map(bytes -> new Answer(response.statusCode(), bytes));
  }

  private static Stock parse(Buffer body) {
    Fields fields = Fields.parse(body);
    List<Stock.Offer> offers =
        fields.optional("offers", it -> it.list(0, 10_000, StockPuller::offer), List.of());
    return new Stock(
        fields.required("available", StockPuller::count),
        fields.optional("held", StockPuller::count, 0L),
        fields.nullable("currency", currency -> currency.text(8)),
        offers.stream().limit(OFFERS_SHOWN_MAX).toList(),
        fields.nullable("payments", StockPuller::payments));
  }

  private static Stock.Payments payments(Value value) {
    return value.object(
        fields -> new Stock.Payments(lenient(fields).required("perMinute", StockPuller::count)));
  }

  private static Stock.Offer offer(Value value) {
    return value.object(
        fields ->
            new Stock.Offer(
                lenient(fields).required("label", it -> it.textOrEmpty(200)),
                fields.required("price", StockPuller::count),
                fields.required("available", StockPuller::count)));
  }

  /** An origin may say more than this reads, so unknown fields are not refused. */
  private static Fields lenient(Fields fields) {
    return fields.ignore(fields.names().toArray(String[]::new));
  }

  private static long count(Value value) {
    return value.wholeNumber(0, COUNT_MAX);
  }
}
