package dev.usher.cli.flags;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Refuses a Redis URL that cannot work, before anything starts. */
public final class RedisConverter implements ITypeConverter<String> {
  @Override
  public String convert(String text) {
    if (!text.matches("(rediss?|unix)://\\S+")) {
      throw new TypeConversionException("it must be like redis://:password@host:6379/0");
    }
    return text;
  }
}
