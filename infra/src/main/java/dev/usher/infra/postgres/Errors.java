package dev.usher.infra.postgres;

import io.vertx.pgclient.PgException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What the failure of a statement means. */
final class Errors {
  private Errors() {}

  /** Lost links, exhausted resources, timeouts and shutdowns, I/O errors, and a standby. */
  static boolean isAway(Throwable cause) {
    return !(cause instanceof PgException refusal)
        || Set.of("FATAL", "PANIC").contains(String.valueOf(refusal.getSeverity()))
        || has(cause, "08", "53", "57", "58", "55P03", "25006", "25P03");
  }

  static boolean lostARace(Throwable cause) {
    return has(cause, "40P01", "40001");
  }

  /** A lock's timeout that ends just as the lock is granted is reported as a cancellation. */
  static boolean metALock(Throwable cause) {
    return has(cause, "55P03", "57014");
  }

  static boolean isReadOnly(Throwable cause) {
    return has(cause, "25006");
  }

  static boolean isFullDisk(Throwable cause) {
    return has(cause, "53100");
  }

  /** The statement was prepared before a migration changed the columns that it returns. */
  static boolean isOutdated(Throwable cause) {
    return has(cause, "0A000")
        && cause instanceof PgException refusal
        && "RevalidateCachedQuery".equals(refusal.getRoutine());
  }

  /** One line for the operator. */
  static String describe(Throwable cause) {
    Throwable root = cause;
    boolean certificate = false;
    for (Throwable link = cause; link != null; link = link.getCause()) {
      root = link;
      certificate |= link instanceof CertificateException;
    }
    String words = Objects.toString(root.getMessage(), root.toString()).replaceAll("\\s+", " ");
    if (root instanceof CertPathBuilderException || root instanceof CertPathValidatorException) {
      return "its certificate is not vouched for by a CA in sslrootcert (" + words + ")";
    }
    return certificate ? "its certificate is refused (" + words + ")" : words;
  }

  private static boolean has(Throwable cause, String... states) {
    return cause instanceof PgException refusal
        && Stream.of(states).anyMatch(refusal.getSqlState()::startsWith);
  }
}
