package dev.loam.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.Bytes;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.Baseline;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that flows into a secret leaves a trace in a baseline. */
class WithheldTest {
  private static final String TEXT =
      """
      variable "marked" { sensitive = true }
      variable "plain" {}
      variable "fallback" { default = "DEFAULT" }
      variable "users" { default = { ann = { role = "ROLE", password = "IN_MAP" } } }
      locals {
        settings = { zone = "a", password = "IN_LOCAL" }
        derived  = upper(var.plain)
        wrapped  = sensitive("WRAPPED")
      }
      resource "shop_box" "a" {
        name     = "a"
        note     = local.settings.zone
        password = base64encode("LITERAL${var.marked}${var.plain}${var.fallback}${local.settings.password}${file("key")}${module.child.out}")
      }
      resource "shop_box" "b" {
        for_each = var.users
        name     = each.key
        note     = each.value.role
        password = md5(each.value.password)
      }
      variable "login" { default = "LOGIN" }
      provider "shop" {
        region = "REGION"
        access = "${var.login}:SETTING"
        url    = "https://ann:IN_URL@example.test"
      }
      module "child" {
        source = "./child"
        token  = "ARGUMENT"
      }
      output "read" {
        value     = [shop_box.a, shop_box.b["ann"].password]
        sensitive = true
      }
      """;

  private static final String CHILD =
      """
      variable "token" { sensitive = true }
      output "out" { value = "IN_MODULE" }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MARKED",
        "PLAIN",
        "DEFAULT",
        "IN_MAP",
        "IN_LOCAL",
        "WRAPPED",
        "LITERAL",
        "IN_FILE",
        "ARGUMENT",
        "IN_MODULE",
        "LOGIN",
        "SETTING",
        "IN_URL"
      })
  void anotherSecretGivesTheSameDigests(String secret, @TempDir Path folder) throws IOException {
    assertThat(digests(folder, text -> text.replace(secret, "another")))
        .isEqualTo(digests(folder, text -> text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROLE", "REGION"})
  void whatIsPublicIsDigested(String word, @TempDir Path folder) throws IOException {
    assertThat(digests(folder, text -> text.replace(word, "another")))
        .isNotEqualTo(digests(folder, text -> text));
  }

  /** An apply that fails keeps the salt that it finds. */
  private static Map<Long, Long> digests(Path folder, UnaryOperator<String> change)
      throws IOException {
    Workshop shop = new Workshop(folder);
    shop.sources.putAll(
        Map.of("main.tf", change.apply(TEXT), "child/main.tf", change.apply(CHILD)));
    shop.variables.putAll(
        Map.of(
            "marked", Value.of(change.apply("MARKED")), "plain", Value.of(change.apply("PLAIN"))));
    Files.writeString(folder.resolve("key"), change.apply("IN_FILE"));
    shop.apply(shop.plan());
    shop.baseline =
        new Baseline(
            Bytes.wrap(new byte[16]), List.of(new Baseline.Epoch(true, NameMap.of(), Map.of())));
    Plan plan = shop.plan();
    shop.apply(plan, false);
    return shop.baseline.epochs().getFirst().digests();
  }
}
