apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: running}
status: {phase: Running}
