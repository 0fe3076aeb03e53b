<?xml version="1.0" encoding="UTF-8"?>
<shaders>
	<shader>
		<name>béton</name>
		<fragmnet_shader><file_name>a.frag</file_name></fragmnet_shader>
		<shader_uniforms>
			<auto_uniform><name>été</name><type>sin_tiem</type></auto_uniform>
		</shader_uniforms>
	</shader>
	<shader name="sky"/>
</shaders>
