# Many instances of one module.

variable "scale" {
  type    = number
  default = 1
}

module "unit" {
  source = "./unit"
  count  = 200 * var.scale
  name   = "unit-${count.index}"
}

output "leaders" {
  value = length(module.unit[*].leader)
}
