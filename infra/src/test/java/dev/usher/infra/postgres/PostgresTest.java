package dev.usher.infra.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.infra.http.Problem;
import dev.usher.infra.testing.TestStores;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PostgresTest {
  private static final PgConnectOptions ADDRESS = PostgresUrl.parse(TestStores.postgresUrl());
  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final Vertx vertx = Vertx.vertx();

  @AfterEach
  void close() {
    vertx.close().await();
  }

  @Test
  void theLoserOfADeadlockIsRunAgain() {
    Postgres postgres = pool(2, 2, PATIENT);
    Promise<Void> oneLocked = Promise.promise();
    Promise<Void> twoLocked = Promise.promise();
    AtomicInteger runs = new AtomicInteger();

    Future.all(
            postgres.transaction(sql -> lockBoth(sql, 1, oneLocked, twoLocked, runs)),
            postgres.transaction(sql -> lockBoth(sql, 2, twoLocked, oneLocked, runs)))
        .await();

    assertThat(runs.get()).isGreaterThan(2);
  }

  private static Future<?> lockBoth(
      Sql sql, long first, Promise<Void> mine, Promise<Void> theirs, AtomicInteger runs) {
    runs.incrementAndGet();
    return sql.run("SELECT pg_advisory_xact_lock($1)", first)
        .onSuccess(locked -> mine.tryComplete())
        .compose(locked -> theirs.future())
        .compose(both -> sql.run("SELECT pg_advisory_xact_lock($1)", 3 - first));
  }

  @Test
  void aFailedTransactionLeavesNothingAndFreesItsConnection() {
    Postgres postgres = pool(1, 1, PATIENT);

    Future<?> failing =
        postgres.transaction(
            sql -> sql.run("CREATE TABLE undone ()").compose(made -> sql.run("SELECT 1 / 0")));

    assertThatThrownBy(failing::await).isInstanceOf(PgException.class);
    assertThat(postgres.one("SELECT to_regclass('undone') IS NULL").await().getBoolean(0)).isTrue();
  }

  @Test
  void aCallerPastTheQueuesBoundIsRefusedAtOnce() {
    Postgres postgres = pool(1, 1, PATIENT);
    Promise<Void> busy = Promise.promise();
    Promise<Void> done = Promise.promise();
    postgres.transaction(
        sql -> {
          busy.complete();
          return done.future();
        });
    busy.future().await();
    Future<Void> queued = postgres.ping();

    assertUnavailable(postgres.ping());

    done.complete();
    queued.await();
  }

  @Test
  void aSlowStatementIsGivenUp() {
    assertUnavailable(pool(1, 1, Duration.ofMillis(200)).run("SELECT pg_sleep(600)"));
  }

  @Test
  void aServerThatSaysNothingIsGivenUp() {
    int port =
        vertx
            .createNetServer()
            .connectHandler(silent -> {})
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    Workload workload = new Workload(1, 1, Duration.ofMillis(100), Map.of());

    assertUnavailable(
        new Postgres(vertx, new PgConnectOptions(ADDRESS).setPort(port), workload).ping());
  }

  @Test
  void aCommitWhoseReplyIsLostIsNotRepeatedAndItsConnectionIsDiscarded() {
    Postgres direct = pool(1, 1, PATIENT);
    direct.run("CREATE TABLE once ()").await();
    AtomicBoolean loseTheNextReply = new AtomicBoolean();
    Promise<Void> discarded = Promise.promise();
    NetClient client = vertx.createNetClient();
    int port =
        vertx
            .createNetServer()
            .connectHandler(
                near -> {
                  near.pause();
                  client
                      .connect(ADDRESS.getPort(), ADDRESS.getHost())
                      .onSuccess(
                          far -> {
                            near.handler(far::write).resume();
                            far.handler(
                                reply -> {
                                  if (loseTheNextReply.getAndSet(false)) {
                                    far.handler(lost -> {});
                                    near.closeHandler(discarded::tryComplete);
                                  } else {
                                    near.write(reply);
                                  }
                                });
                          });
                })
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    Postgres postgres =
        new Postgres(
            vertx,
            new PgConnectOptions(ADDRESS).setPort(port),
            new Workload(1, 1, Duration.ofMillis(500), Map.of()));
    String insert = "INSERT INTO once SELECT WHERE $1";
    await()
        .atMost(PATIENT)
        .ignoreExceptions()
        .until(() -> postgres.run(insert, false).await() != null);

    loseTheNextReply.set(true);
    assertUnavailable(postgres.run(insert, true));

    await().atMost(PATIENT).until(discarded.future()::isComplete);
    await()
        .atMost(PATIENT)
        .ignoreExceptions()
        .until(() -> postgres.run(insert, false).await() != null);
    assertThat(direct.run("SELECT FROM once").await()).hasSize(1);
  }

  @Test
  void aTransactionKeepsItsLocksOnlyWhileItsProcessGivesSignsOfLife() {
    Postgres postgres = pool(2, 2, PATIENT);
    Promise<Row> begun = Promise.promise();
    Promise<Void> worked = Promise.promise();
    Future<Void> slow =
        postgres.transaction(
            sql ->
                sql.one(
                        "SELECT pg_backend_pid(),"
                            + " current_setting('idle_in_transaction_session_timeout')")
                    .andThen(begun)
                    .compose(row -> worked.future()));
    Row session = begun.future().await();
    String sign = "SELECT FROM pg_stat_activity WHERE pid = $1 AND query = 'SELECT'";

    assertThat(session.getString(1)).isEqualTo("10s");
    await()
        .atMost(PATIENT)
        .until(() -> postgres.run(sign, session.getInteger(0)).await().size() == 1);
    worked.complete();
    slow.await();
  }

  private Postgres pool(int connections, int waitingMax, Duration timeout) {
    return new Postgres(vertx, ADDRESS, new Workload(connections, waitingMax, timeout, Map.of()));
  }

  private static void assertUnavailable(Future<?> call) {
    assertThatThrownBy(call::await)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(503));
  }
}
