package dev.usher.infra.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, of a text's UTF-8 bytes. */
public final class Sha256 {
  private Sha256() {}

  public static byte[] of(String text) {
    return newDigest().digest(text.getBytes(UTF_8));
  }

  public static String hexOf(String text) {
    return HexFormat.of().formatHex(of(text));
  }

  /** For one thread that hashes often. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
