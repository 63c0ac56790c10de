package dev.usher.gateway.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.pass.Key;
import dev.usher.pass.Pass;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.ShortBufferException;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads one room's places. For use by one thread.
 *
 * <p>A token is {@code SIGNED.LOWEST}. LOWEST is the lowest position shown so far, or 0; changing
 * it fools only the one who changes it. SIGNED is base64url of these bytes, big-endian:
 *
 * <pre>
 * format (1)  key id (1)  generation (4)  bucket (8)  number (4)  visitor (12)  tail  HMAC (15)
 * </pre>
 *
 * The tail is empty in the main lane, and otherwise the lane's id, a colon, {@code c} or {@code a},
 * and the code or the account. The room is signed through the key, which is derived for it.
 */
public final class PlaceCodec {
  private static final byte FORMAT = 1;
  private static final int VISITOR_AT = 18;
  private static final int TAIL_AT = VISITOR_AT + Place.VISITOR_BYTES;
  private static final int MAC_BYTES = 15;
  private static final int TOKEN_CHARACTERS_MAX = 1024;
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();
  private static final Base64.Decoder DECODER = Base64.getUrlDecoder();
  private static final Reading MALFORMED = new Refused("The place is malformed.");

  /** What a token turned out to be. */
  public sealed interface Reading {}

  /** A place of this room. {@code signed} is the token without its lowest position. */
  public record Shown(Place place, String signed, int lowest) implements Reading {
    public String tokenWith(int position) {
      return signed + '.' + position;
    }
  }

  /** No place of this room; {@code reason} is a sentence for the visitor. */
  public record Refused(String reason) implements Reading {}

  private final int generation;
  private final Mac[] macs;
  private final byte[] keyIds;
  private final byte[] digest = new byte[32];

  /** The first of {@code secrets} signs, and all of them verify. */
  public PlaceCodec(List<Key> secrets, String room, int generation) {
    this.generation = generation;
    this.macs = new Mac[secrets.size()];
    this.keyIds = new byte[secrets.size()];
    for (int i = 0; i < macs.length; i++) {
      Key key = secrets.get(i).derive("place").roomKey(room);
      macs[i] = key.newMac();
      keyIds[i] = (byte) HexFormat.fromHexDigits(key.id(), 0, 2);
    }
  }

  public Shown sign(Place place) {
    Holder holder = place.holder();
    byte[] tail =
        holder == null
            ? new byte[0]
            : (place.lane() + (holder.isCode() ? ":c" : ":a") + holder.name()).getBytes(UTF_8);
    ByteBuffer bytes =
        ByteBuffer.allocate(TAIL_AT + tail.length + MAC_BYTES)
            .put(FORMAT)
            .put(keyIds[0])
            .putInt(generation)
            .putLong(place.bucket())
            .putInt(place.number())
            .put(DECODER.decode(place.visitor()))
            .put(tail);
    digest(macs[0], bytes.array());
    return new Shown(place, ENCODER.encodeToString(bytes.put(digest, 0, MAC_BYTES).array()), 0);
  }

  public Reading read(String token) {
    byte[] bytes = decode(token);
    Reading reading = parse(token, bytes);
    if (reading instanceof Refused) {
      return reading;
    }
    for (int i = 0; i < macs.length; i++) {
      if (keyIds[i] == bytes[1] && isSigned(macs[i], bytes)) {
        return ByteBuffer.wrap(bytes).getInt(2) == generation
            ? reading
            : new Refused("The place is for an earlier room of this name.");
      }
    }
    return new Refused("The place's signature does not match: it is altered, or another room's.");
  }

  /** The same place under the key that signs now; null if it has that already, or is no place. */
  public @Nullable String resign(String token) {
    byte[] bytes = decode(token);
    // A key's id is one byte, so two keys may share it.
    boolean isCurrent =
        bytes.length > TAIL_AT
            && bytes[1] == keyIds[0]
            && (isFirstIdUnique() || isSigned(macs[0], bytes));
    return !isCurrent && read(token) instanceof Shown old
        ? sign(old.place()).tokenWith(old.lowest())
        : null;
  }

  private boolean isFirstIdUnique() {
    for (int i = 1; i < keyIds.length; i++) {
      if (keyIds[i] == keyIds[0]) {
        return false;
      }
    }
    return true;
  }

  /** What a token says, with no check that Usher wrote it. Enough to recompute a draw. */
  public static Reading readUnverified(String token) {
    return parse(token, decode(token));
  }

  /** The signed bytes, or none when the token is not base64url. */
  private static byte[] decode(String token) {
    int dot = token.indexOf('.');
    try {
      return token.length() > TOKEN_CHARACTERS_MAX
          ? new byte[0]
          : DECODER.decode(dot < 0 ? token : token.substring(0, dot));
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }

  private static Reading parse(String token, byte[] bytes) {
    int dot = token.indexOf('.');
    String signed = dot < 0 ? token : token.substring(0, dot);
    int lowest;
    try {
      lowest = dot < 0 ? 0 : Integer.parseInt(token, dot + 1, token.length(), 10);
    } catch (NumberFormatException e) {
      return MALFORMED;
    }
    int tailBytes = bytes.length - TAIL_AT - MAC_BYTES;
    if (tailBytes < 0 || bytes[0] != FORMAT || lowest < 0) {
      return MALFORMED;
    }
    String lane = Pass.MAIN_LANE;
    Holder holder = null;
    if (tailBytes > 0) {
      String tail = new String(bytes, TAIL_AT, tailBytes, UTF_8);
      int colon = tail.indexOf(':');
      if (colon < 0 || colon + 2 > tail.length()) {
        return MALFORMED;
      }
      lane = tail.substring(0, colon);
      holder = new Holder(tail.charAt(colon + 1) == 'c', tail.substring(colon + 2));
    }
    ByteBuffer fields = ByteBuffer.wrap(bytes);
    // The visitor starts and ends on a boundary of three bytes, so it is already spelt out.
    String visitor = signed.substring(VISITOR_AT / 3 * 4, TAIL_AT / 3 * 4);
    return new Shown(
        new Place(lane, fields.getLong(6), fields.getInt(14), visitor, holder), signed, lowest);
  }

  private boolean isSigned(Mac mac, byte[] bytes) {
    digest(mac, bytes);
    int difference = 0;
    for (int i = 0; i < MAC_BYTES; i++) {
      difference |= digest[i] ^ bytes[bytes.length - MAC_BYTES + i];
    }
    return difference == 0;
  }

  private void digest(Mac mac, byte[] bytes) {
    mac.update(bytes, 0, bytes.length - MAC_BYTES);
    try {
      mac.doFinal(digest, 0);
    } catch (ShortBufferException e) {
      throw new IllegalStateException("a SHA-256 digest has 32 bytes", e);
    }
  }
}
