package dev.loam.cli.services;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.cli.backends.Cluster;
import dev.loam.cli.backends.Servers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Kubernetes provider defers a custom resource until its definition exists. */
class CustomResourceTest {
  @Test
  void convergesOnDefinitionAndResource(@TempDir Path temporary) throws Exception {
    TestTools.need("providers/plugins/registry.terraform.io/hashicorp/kubernetes");
    try (Servers servers = new Servers(temporary)) {
      Cluster cluster = new Cluster(servers);
      Sandbox sandbox =
          new Sandbox(temporary)
              .write(
                  "main.tf",
                  """
                  provider "kubernetes" {
                    host                   = "%s"
                    token                  = "almond"
                    cluster_ca_certificate = file("%s")
                  }
                  resource "kubernetes_manifest" "definition" {
                    manifest = {
                      apiVersion = "apiextensions.k8s.io/v1"
                      kind       = "CustomResourceDefinition"
                      metadata   = { name = "beds.garden.test" }
                      spec = {
                        group = "garden.test"
                        scope = "Namespaced"
                        names = { plural = "beds", kind = "Bed" }
                        versions = [{
                          name    = "v1"
                          served  = true
                          storage = true
                          schema = { openAPIV3Schema = {
                            type       = "object"
                            properties = { crop = { type = "string" } }
                          } }
                        }]
                      }
                    }
                  }
                  resource "kubernetes_manifest" "bed" {
                    manifest = {
                      apiVersion = "garden.test/v1"
                      kind       = "Bed"
                      metadata   = { name = "north", namespace = "default" }
                      crop       = "leeks"
                    }
                    depends_on = [kubernetes_manifest.definition]
                  }
                  """
                      .formatted(cluster.server, cluster.certificate));
      sandbox.loam("init");
      assertThat(sandbox.loam(List.of("plan"), "").expect(1).folded())
          .contains("no matches for kind");
      assertThat(sandbox.loam("apply", "-converge", "-auto-approve").folded())
          .contains("kubernetes_manifest.bed: its provider put it off", "Resources: 2 added");
      assertThat(
              cluster.call("GET", "/apis/garden.test/v1/namespaces/default/beds/north", "").body())
          .contains("leeks");
      sandbox.loam("plan", "-detailed-exitcode");
    }
  }
}
