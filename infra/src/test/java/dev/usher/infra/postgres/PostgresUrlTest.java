package dev.usher.infra.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.infra.runtime.Failure;
import io.vertx.pgclient.SslMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresUrlTest {
  @Test
  void everyHostOfAListSharesTheRestOfTheUrl() {
    PostgresUrl url =
        PostgresUrl.read(
            "postgres://ada:a%2Cb%40c@one,two:6000,[::1]:7000/sale"
                + "?target_session_attrs=read-write&sslmode=require&work_mem=8MB");

    assertThat(url.servers())
        .extracting(PostgresUrl::nameOf)
        .containsExactly("one:5432", "two:6000", "[::1]:7000");
    assertThat(url.servers())
        .allSatisfy(
            server -> {
              assertThat(server.getPassword()).isEqualTo("a,b@c");
              assertThat(server.getDatabase()).isEqualTo("sale");
              assertThat(server.getSslMode()).isEqualTo(SslMode.REQUIRE);
              assertThat(server.getProperties())
                  .containsEntry("work_mem", "8MB")
                  .doesNotContainKey("target_session_attrs");
            });
  }

  @Test
  void theHostAndTheUserMayBeParameters() {
    assertThat(PostgresUrl.parse("postgresql:///sale?host=one&port=6000&user=ada"))
        .returns("one:6000", PostgresUrl::nameOf)
        .returns("ada", server -> server.getUser());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          one,,two/sale                                    | not of the form
          one,two:port/sale                                | not of the form
          x@one/sale                                       | not of the form
          one/sale?sslrootcert=%zz                         | not of the form
          one/sale?sslmode=verify                          | sslmode must be
          one/sale?sslrootcert=/no/such/ca.pem             | there is no /no/such/ca.pem
          one/sale?sslrootcert=pom.xml                     | not a file of PEM certificates
          one/sale?sslrootcert=system&sslmode=verify-ca    | needs sslmode=verify-full
          """)
  void aBadUrlIsRefusedByItsCauseAndWithoutItsPassword(String end, String cause) {
    assertThatThrownBy(() -> PostgresUrl.read("postgresql://ada:hunter2@" + end))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }
}
