package dev.usher.cli.backup;

import dev.usher.cli.flags.DataOption;
import dev.usher.infra.local.Restore;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code usher restore}. */
@Command(
    name = "restore",
    description = "Make the data folder from a backup. The folder must be new or empty.")
public final class RestoreCommand implements Runnable {
  @Spec private CommandSpec command;

  @Parameters(paramLabel = "FILE", description = "What `usher backup` wrote.")
  private Path file;

  @Mixin private DataOption data;

  @Override
  public void run() {
    List<String> entries = Restore.into(data.folder(), file);
    PrintWriter out = command.commandLine().getOut();
    out.printf("Restored %s into %s.%n", file, data.folder());
    Parts.print(entries, out);
  }
}
