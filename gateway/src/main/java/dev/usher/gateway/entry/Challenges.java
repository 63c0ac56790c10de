package dev.usher.gateway.entry;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.usher.infra.runtime.Sha256;
import dev.usher.pass.Key;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/**
 * Sets and checks one room's proofs of work. For use by one thread.
 *
 * <p>A challenge is signed, so nothing is stored until it is solved. For each puzzle {@code i} from
 * 0, the solver finds a number {@code n} such that the SHA-256 of {@code TOKEN:i:n} starts with
 * {@code bits} zero bits. The proof is the token and those numbers, joined by dots. Sixteen small
 * puzzles take a far steadier time than one large one, which matters when time is a place in line.
 */
public final class Challenges {
  private static final int PUZZLE_BITS = 4;
  private static final int PUZZLES = 1 << PUZZLE_BITS;
  private static final int LIFETIME_SECONDS = 300;
  private static final int RANDOM_BYTES = 10;
  private static final int SIGNED_BYTES = RANDOM_BYTES + Integer.BYTES + 1;
  private static final int MAC_BYTES = 15;
  private static final Pattern PROOF =
      Pattern.compile("[A-Za-z0-9_-]{40}(\\.[0-9]{1,10}){" + PUZZLES + "}");

  /** What a visitor is asked to solve. */
  public record Challenge(String token, int puzzles, int bits) {}

  private final List<Mac> macs;
  private final SecureRandom random = new SecureRandom();
  private final MessageDigest sha256 = Sha256.newDigest();

  public Challenges(List<Key> secrets, String room) {
    this.macs = secrets.stream().map(key -> key.derive("proof").roomKey(room).newMac()).toList();
  }

  /** A challenge that takes 2^{@code workBits} hashes on average. */
  public Challenge set(int workBits, long now) {
    byte[] unique = new byte[RANDOM_BYTES];
    random.nextBytes(unique);
    int bits = workBits - PUZZLE_BITS;
    ByteBuffer token =
        ByteBuffer.allocate(SIGNED_BYTES + MAC_BYTES)
            .put(unique)
            .putInt((int) (now / 1000 + LIFETIME_SECONDS))
            .put((byte) bits);
    token.put(signature(macs.get(0), token.array()));
    return new Challenge(Base64.getUrlEncoder().encodeToString(token.array()), PUZZLES, bits);
  }

  /** What is wrong with a proof, as a sentence; null when it holds. It may still be spent. */
  public @Nullable String faultOf(String proof, long now) {
    if (!PROOF.matcher(proof).matches()) {
      return "The proof is not a token and " + PUZZLES + " numbers, joined by dots.";
    }
    String[] parts = proof.split("\\.", -1);
    byte[] token = Base64.getUrlDecoder().decode(parts[0]);
    byte[] claimed = Arrays.copyOfRange(token, SIGNED_BYTES, token.length);
    if (macs.stream().noneMatch(mac -> MessageDigest.isEqual(claimed, signature(mac, token)))) {
      return "The proof is not for a challenge of this room.";
    }
    if (Integer.toUnsignedLong(ByteBuffer.wrap(token).getInt(RANDOM_BYTES)) < now / 1000) {
      return "The challenge has expired.";
    }
    for (int i = 0; i < PUZZLES; i++) {
      byte[] hash = sha256.digest((parts[0] + ':' + i + ':' + parts[i + 1]).getBytes(US_ASCII));
      if (Integer.numberOfLeadingZeros(ByteBuffer.wrap(hash).getInt()) < token[SIGNED_BYTES - 1]) {
        return "The proof does not solve puzzle " + i + ".";
      }
    }
    return null;
  }

  /** What is the same in every proof of one challenge, and in no other. */
  public static String idOf(String proof) {
    return proof.substring(0, 16);
  }

  private static byte[] signature(Mac mac, byte[] token) {
    mac.update(token, 0, SIGNED_BYTES);
    return Arrays.copyOf(mac.doFinal(), MAC_BYTES);
  }
}
