"""Run by Blender: pulls a name's matte from a file with the compositor's Cryptomatte node."""

import sys

import bpy  # type: ignore[import-not-found]

source, width, height, name, output = sys.argv[sys.argv.index("--") + 1 :]
scene = bpy.context.scene
scene.use_nodes = True
tree = scene.node_tree
tree.nodes.clear()

image = bpy.data.images.load(source)
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.render.resolution_percentage = 100
picker = tree.nodes.new("CompositorNodeCryptomatteV2")
picker.source = "IMAGE"
picker.image = image
picker.layer_name = "crypto_object"
picker.matte_id = name
tree.links.new(picker.outputs["Matte"], tree.nodes.new("CompositorNodeComposite").inputs["Image"])

scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.image_settings.color_depth = "32"
scene.render.filepath = output
bpy.ops.render.render(write_still=True)
