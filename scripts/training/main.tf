# What scripts/build runs to teach the JVM's start-up cache. It should use what most configurations use.

terraform {
  required_version = ">= 1.0"
  required_providers {
    fake = { source = "example.test/loam/fake", version = "~> 1.0" }
  }
}

provider "fake" {
  token = sensitive("training")
}

variable "generation" {
  type    = number
  default = 1
  validation {
    condition     = var.generation > 0
    error_message = "Generations start at 1."
  }
}

variable "size" {
  type    = number
  default = 200
}

variable "settings" {
  type    = map(object({ port = optional(number, 80), names = optional(list(string), []) }))
  default = { web = {}, api = { port = 8080, names = ["a"] } }
}

locals {
  pairs  = flatten([for pair in setproduct(range(40), range(100)) : [{ key = format("%d-%d", pair[0], pair[1]), row = pair[0] }]])
  rows   = { for pair in local.pairs : pair.row => pair... }
  merged = merge([for row in local.rows : { for pair in row : pair.key => merge(pair, { next = pair.row + 1 }) }]...)
  digest = sha256(jsonencode([for key, pair in local.merged : "${key}=${pair.next}"]))
  text   = <<-TEXT
    %{for name, setting in var.settings~}
    ${upper(name)} ${cidrsubnet("10.0.0.0/16", 8, 1)} ${join(",", setting.names)} ${try(setting.absent, 1.5)}
    %{endfor~}
    ${replace(trimspace(file("commands")), "/[a-z]+/", "")} ${length(toset(split("-", "a-b")))} ${base64encode(md5("a"))}
  TEXT
}

resource "fake_thing" "many" {
  count = var.size
  name  = "many-${count.index}"
  value = count.index < 20 ? var.generation : local.digest
  tags  = { index = count.index }
}

resource "fake_nested" "keyed" {
  for_each = var.settings
  name     = "${each.key}-${var.generation}"
  value    = jsonencode({ thing = fake_thing.many[0].id, port = each.value.port })
  dynamic "set_block" {
    for_each = each.value.names
    content { key = set_block.value }
  }
  list_block { key = local.text }
  lifecycle {
    create_before_destroy = true
    ignore_changes        = [tags]
  }
}

data "fake_lookup" "first" {
  id = fake_thing.many[0].id
}

module "unit" {
  source   = "./unit"
  for_each = fake_nested.keyed
  name     = each.value.id
}

output "labels" {
  value = [for unit in module.unit : "${unit.label} ${data.fake_lookup.first.name}"]
}
