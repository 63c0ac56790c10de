package dev.usher.infra.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.infra.runtime.Failure;
import io.vertx.pgclient.PgConnectOptions;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL of the form {@code postgresql://user:password@host:port,host:port/database?name=value}. */
public final class PostgresUrl {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<start>postgres(?:ql)?://(?:[^@/?]*@)?)(?<hosts>[^@/?]*)(?<path>/[^?]*)?"
              + "(?:\\?(?<query>.*))?");

  private final List<PgConnectOptions> servers;
  private final Tls tls;

  private PostgresUrl(List<PgConnectOptions> servers, Tls tls) {
    this.servers = servers;
    this.tls = tls;
  }

  /**
   * Blocks to read {@code sslrootcert}. Throws a {@link Failure} that leaves the URL, and so its
   * password, out.
   */
  public static PostgresUrl read(String url) {
    Matcher parts = PARTS.matcher(url);
    try {
      if (parts.matches()) {
        return of(parts);
      }
    } catch (IllegalArgumentException quotesThePassword) {
      throw malformed();
    }
    throw malformed();
  }

  /** The first server of the URL. */
  public static PgConnectOptions parse(String url) {
    return read(url).servers.get(0);
  }

  private static PostgresUrl of(Matcher parts) {
    String mode = null;
    String rootCert = null;
    List<String> others = new ArrayList<>();
    for (String parameter : Objects.toString(parts.group("query"), "").split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      String value = pair.length < 2 ? "" : URLDecoder.decode(pair[1], UTF_8).strip();
      switch (pair[0].toLowerCase(Locale.ROOT)) {
        case "sslmode" -> mode = value;
        case "sslrootcert" -> rootCert = value;
        // Usher decides these itself, and the server would refuse them as settings.
        case "", "target_session_attrs", "connect_timeout" -> {}
        default -> others.add(parameter);
      }
    }
    Tls tls = Tls.of(mode, rootCert);
    String end =
        Objects.toString(parts.group("path"), "")
            + (others.isEmpty() ? "" : "?" + String.join("&", others));
    List<String> hosts = List.of(parts.group("hosts").split(",", -1));
    if (hosts.size() > 1 && hosts.contains("")) {
      throw malformed();
    }
    return new PostgresUrl(
        hosts.stream()
            .distinct()
            .map(host -> tls.applyTo(PgConnectOptions.fromUri(parts.group("start") + host + end)))
            .toList(),
        tls);
  }

  private static Failure malformed() {
    return new Failure(
        "the Postgres URL is not of the form"
            + " postgresql://user:password@host:port[,host:port...]/database");
  }

  public List<PgConnectOptions> servers() {
    return servers;
  }

  public Tls tls() {
    return tls;
  }

  /** A server as logs and metrics name it. */
  public static String nameOf(PgConnectOptions server) {
    String host = server.getHost();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + server.getPort();
  }
}
