# Many instances of one module.

module "unit" {
  source = "./unit"
  count  = 200
  name   = "unit-${count.index}"
}

output "leaders" {
  value = length(module.unit[*].leader)
}
