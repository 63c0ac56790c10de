package dev.usher.cli.flags;

import dev.usher.infra.redis.RedisUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Refuses a Redis URL that cannot work, before anything starts. */
public final class RedisConverter implements ITypeConverter<String> {
  @Override
  public String convert(String text) {
    try {
      RedisUrl.parse(text).files().forEach(RedisConverter::requireReadable);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
    return text;
  }

  private static void requireReadable(String parameter, Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new TypeConversionException("its " + parameter + " is not a readable file: " + file);
    }
  }
}
