package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.net.Document;
import dev.loam.storage.store.StateStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Against a real API server. The user "team" has only the rights that the manual asks for. */
class KubernetesBackendTest extends BackendContract {
  private static final String SECRETS = "/api/v1/namespaces/default/secrets";

  private String server;
  private Cluster cluster;

  KubernetesBackendTest() {
    super("kubernetes");
  }

  @Override
  void startServer() throws Exception {
    cluster = new Cluster(servers);
    server = cluster.server;
    String rights = "/apis/rbac.authorization.k8s.io/v1/namespaces/default/";
    create(
        rights + "roles",
        """
        {'metadata': {'name': 'states'}, 'rules': [{'apiGroups': ['', 'coordination.k8s.io'],
          'resources': ['secrets', 'leases'], 'verbs': ['get', 'list', 'create', 'update', 'delete']}]}
        """);
    create(
        rights + "rolebindings",
        """
        {'metadata': {'name': 'states'}, 'roleRef': {'kind': 'Role', 'name': 'states'},
          'subjects': [{'kind': 'User', 'name': 'team'}, {'kind': 'User', 'name': 'test'}]}
        """);
    kubeconfig("usual", "{token: hazelnut}");
  }

  private void create(String path, String json) throws Exception {
    assertThat(cluster.call("POST", path, json).body()).contains("\"uid\"");
  }

  private String kubeconfig(String name, String user) throws Exception {
    Files.writeString(
        servers.folder.resolve(name),
        """
        current-context: here
        contexts: [{name: here, context: {cluster: one, user: me, namespace: ignored}}]
        clusters: [{name: one, cluster: {server: "%s", certificate-authority: certificate.pem}}]
        users: [{name: me, user: %s}]
        """
            .formatted(server, user));
    return "config_path = \"../../" + name + "\"";
  }

  @Override
  String settings() {
    return "secret_suffix = \""
        + state
        + "\"\nconfig_path = \"../../usual\"\nlabels = { team = \"blue\" }";
  }

  private List<String> secrets() throws Exception {
    return Document.parse(cluster.call("GET", SECRETS, "").body().getBytes(UTF_8), "the list")
        .get("items")
        .items()
        .stream()
        .map(item -> item.get("metadata").text("name"))
        .toList();
  }

  @Test
  void aLargeStateIsSharedInParts() throws Exception {
    TestTools.need("terraform");
    Sandbox both =
        checkout(
            settings(),
            THINGS
                + "resource \"terraform_data\" \"big\" { triggers_replace ="
                + " sensitive(file(\"noise\")) }");
    List<String> before = secrets();
    both.write("noise", Base64.getEncoder().encodeToString(noise(1))).loam("init");
    both.loam("apply", "-auto-approve");
    assertThat(secrets()).contains("tfstate-default-" + state + "-part-1");
    assertThat(terraform(both, "apply -auto-approve -var size=2", 0).out()).contains("1 added");
    both.loam("plan", "-detailed-exitcode", "-var", "size=2");
    both.write("noise", "").loam("apply", "-auto-approve");
    terraform(both, "plan -detailed-exitcode", 0);
    assertThat(secrets())
        .filteredOn(name -> !before.contains(name))
        .containsExactly("tfstate-default-" + state);
  }

  private static byte[] noise(int seed) {
    byte[] noise = new byte[1_200_000];
    new Random(seed).nextBytes(noise);
    return noise;
  }

  @Test
  void aLargeWriteThatIsCutShortLosesNothing() throws Exception {
    try (StateStore store = backend(ours()).open("default")) {
      store.write(noise(1));
      String part = SECRETS + "/tfstate-default-" + state + "-part-1";
      assertThat(cluster.call("PATCH", part, "{'immutable': true}").statusCode()).isEqualTo(200);
      assertThatThrownBy(() -> store.write(noise(2))).hasMessageContaining("immutable");
      assertThat(store.read()).isEqualTo(noise(2));
    }
  }

  @Test
  void eightRunsAtOnceLoseNothing() throws Exception {
    applyEightAtOnce();
  }

  @Test
  void openTofuTakesTurns() throws Exception {
    takeTurnsWithOpenTofu(ours());
  }

  private String init(String settings, int status) throws Exception {
    Sandbox sandbox = checkout("secret_suffix = \"" + state + "\"\n" + settings, THINGS);
    return sandbox.loam(List.of("init"), "").expect(status).folded();
  }

  @Test
  void eachKindOfLoginWorks() throws Exception {
    Files.writeString(servers.folder.resolve("token"), "hazelnut\n");
    Path plugin = servers.folder.resolve("plugin");
    Files.writeString(
        plugin,
        """
        #!/bin/sh
        echo "Signing in as $WHO to $KUBERNETES_EXEC_INFO" >&2
        [ -e asked ] && token=$1 || token=revoked
        touch asked
        echo '{"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "'$token'"}}'
        """);
    plugin.toFile().setExecutable(true);
    String exec =
        "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, args: [hazelnut],"
            + " env: [{name: WHO, value: me}], provideClusterInfo: true}";
    assertThat(init(kubeconfig("a", "{" + exec + "}"), 0)).contains("Signing in as me", server);
    assertThat(init(kubeconfig("b", "{token: walnut, " + exec + "}"), 1))
        .contains("403", "\"guest\"")
        .doesNotContain("walnut", "Signing in");
    init(kubeconfig("c", "{token: walnut, tokenFile: token}"), 0);
    init(kubeconfig("d", "{client-certificate: certificate.pem, client-key: key.pem}"), 0);
    assertThat(init(kubeconfig("e", "{token: almond, as: nobody}"), 1)).contains("\"nobody\"");
    init("config_path = \"../../b\"\ntoken = \"hazelnut\"", 0);
    init("config_paths = [\"absent\", \"../../usual\", \"../../b\"]", 0);
    init(
        """
        host     = "%s"
        insecure = true
        exec {
          api_version = "client.authentication.k8s.io/v1"
          command     = "../../plugin"
          args        = ["hazelnut"]
        }
        """
            .formatted(server),
        0);
  }

  @Test
  void mistakesAreNamed() throws Exception {
    assertThat(init("", 1)).contains("\"host\"", "\"config_path\"");
    assertThat(init("config_path = \"absent\"", 1)).contains("\"config_path\" names absent");
    assertThat(init("config_path = \"../../usual\"\nconfig_context = \"there\"", 1))
        .contains("context \"there\"");
    assertThat(init("in_cluster_config = true", 1)).contains("KUBERNETES_SERVICE_HOST");
    assertThat(init(kubeconfig("f", "{token: hazelnut"), 1))
        .contains("/f cannot be read")
        .doesNotContain("hazelnut");
    state = "state-1";
    assertThat(init("config_path = \"../../usual\"", 1)).contains("\"secret_suffix\"");
  }
}
