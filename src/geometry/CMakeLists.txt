target_sources(xenna_objects PRIVATE
    model.c model_create.c model_draw.c model_pose.c primitive_batch.c solids.c vertex_writer.c)
