package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.cli.testing.Checkout;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine.Model.OptionSpec;

/** The files in {@code infra/deploy} agree with the command that they run. */
class DeployFilesTest {
  private static final Path DEPLOY = Checkout.ROOT.resolve("infra/deploy");

  /** What a server takes after its drain, at most, to finish its requests. */
  private static final int STOP_SECONDS = 10;

  @Test
  void everyVariableIsOneThatUsherReads() throws IOException {
    String sources = textUnder(Checkout.ROOT.resolve("cli/src/main/java"));
    Set<String> read = new HashSet<>(found("\"(USHER_\\w+)\"", sources));
    for (String server : List.of("serve", "gateway", "booking")) {
      flagsOf(server).map(EnvironmentDefaults::variableOf).forEach(read::add);
    }

    assertThat(found("(USHER_\\w+)", textUnder(DEPLOY))).contains("USHER_DRAIN").isSubsetOf(read);
  }

  @Test
  void composeGivesEachServerFlagsThatItAcceptsAndMountsFilesThatExist() throws IOException {
    String compose = read("compose.yaml");
    JsonObject services = documents(compose).get(0).getJsonObject("services");
    for (String server : List.of("gateway", "booking")) {
      JsonObject service = services.getJsonObject(server);
      JsonObject variables = service.getJsonObject("environment");
      List<String> line = new ArrayList<>(List.of(service.getJsonArray("command").getString(0)));
      for (OptionSpec flag : flagsOf(server).toList()) {
        String value = variables.getString(EnvironmentDefaults.variableOf(flag), "");
        if (value.contains("://")) {
          line.add(flag.longestName() + "=" + value.replaceAll("\\$\\{.*}", "password"));
        }
      }
      assertThat(line).hasSizeGreaterThan(1);
      Usher.commandLine().parseArgs(line.toArray(String[]::new));
    }
    assertThat(found("- \\./([^:]+):", compose))
        .contains("alerts.yaml", "grafana-dashboard.json")
        .allSatisfy(name -> assertThat(DEPLOY.resolve(name)).exists());
  }

  @Test
  void noSecretHasAValueOrADefault() throws IOException {
    String named = "\\w*(?:SECRET|TOKEN|PASSWORD|KEY)\\w*";
    String all = textUnder(DEPLOY);

    assertThat(found(named + "(?:=|: |, value: )(\\S+)", all))
        .isNotEmpty()
        .allMatch(value -> value.matches("\\$\\{\\w+:(\\?.*|-})"));
    assertThat(found("://\\w*:([^@\\n]*)@", all)).isNotEmpty().allMatch(it -> it.contains(":?"));
  }

  @Test
  void aPodHasTimeToDrainAndGetsNoFlagFromAService() throws IOException {
    int drain =
        Integer.parseInt(found("USHER_DRAIN=(\\d+)", read("kubernetes/kustomization.yaml")).get(0));
    for (String server : List.of("gateway", "booking")) {
      JsonObject workload = documents(read("kubernetes/" + server + ".yaml")).get(0);
      JsonObject pod =
          workload.getJsonObject("spec").getJsonObject("template").getJsonObject("spec");

      assertThat(pod.getBoolean("enableServiceLinks")).isFalse();
      assertThat(pod.getInteger("terminationGracePeriodSeconds"))
          .isGreaterThan(drain + STOP_SECONDS);
      assertThat(pod.getJsonArray("containers").getJsonObject(0).getJsonArray("args"))
          .containsExactly(server);
    }
  }

  private static Stream<OptionSpec> flagsOf(String command) {
    return Usher.commandLine().getSubcommands().get(command).getCommandSpec().options().stream();
  }

  @SuppressWarnings("unchecked") // Each document is a mapping.
  private static List<JsonObject> documents(String yaml) {
    List<JsonObject> documents = new ArrayList<>();
    new Yaml().loadAll(yaml).forEach(it -> documents.add(new JsonObject((Map<String, Object>) it)));
    return documents;
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(it -> it.group(1)).toList();
  }

  private static String read(String name) throws IOException {
    return Files.readString(DEPLOY.resolve(name));
  }

  /** An operator's own {@code .env} is no part of the project. */
  private static String textUnder(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files.filter(it -> Files.isRegularFile(it) && !it.endsWith(".env")).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }
}
