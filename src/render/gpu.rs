//! wgpu's descriptors, reduced to the few choices that this renderer makes.

use wgpu::{BindingResource, BindingType, TextureFormat, TextureSampleType, TextureViewDimension};

/// Not an sRGB format: colours blend as the page blends them.
pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };

pub const fn texture_2d(sample_type: TextureSampleType) -> BindingType {
    let view_dimension = TextureViewDimension::D2;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A device, with the layouts and the sampler that several passes share.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pub uniform_layout: wgpu::BindGroupLayout,
    /// A 2D texture and its sampler.
    pub image_layout: wgpu::BindGroupLayout,
    /// An array texture and its sampler.
    pub sheet_layout: wgpu::BindGroupLayout,
    pub linear: wgpu::Sampler,
}

/// A texture that is freed on drop. WebGPU would otherwise keep it until a garbage collection.
pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

/// A buffer that is freed on drop.
pub struct Buffer(pub wgpu::Buffer);

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// A 2D texture to draw into and then sample.
pub struct Image {
    pub texture: Texture,
    pub group: wgpu::BindGroup,
}

/// A uniform buffer, of which a shader sees one item at a time.
pub struct Uniform {
    pub buffer: Buffer,
    pub group: wgpu::BindGroup,
}

/// What differs between pipelines. All draw triangles from both sides.
pub struct Pipeline<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub vertex: &'a str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub fragment: &'a str,
    pub color: Option<wgpu::ColorTargetState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl<'a> Pipeline<'a> {
    /// One triangle that covers a target, from the module's `cover` entry point.
    pub fn covering(
        module: &'a wgpu::ShaderModule,
        layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
        fragment: &'a str,
        color: wgpu::ColorTargetState,
    ) -> Self {
        let (vertex, color) = ("cover", Some(color));
        Pipeline { module, layouts, vertex, buffers: &[], fragment, color, depth: None, samples: 1 }
    }
}

impl Gpu {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, limits: wgpu::Limits) -> Self {
        let sheet = BindingType::Texture {
            sample_type: FILTERABLE,
            view_dimension: TextureViewDimension::D2Array,
            multisampled: false,
        };
        Gpu {
            uniform_layout: layout(&device, &[UNIFORM]),
            image_layout: layout(&device, &[texture_2d(FILTERABLE), SAMPLER]),
            sheet_layout: layout(&device, &[sheet, SAMPLER]),
            linear: device.create_sampler(&linear_sampler()),
            device,
            queue,
            limits,
        }
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub fn pipeline(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: pipeline.layouts,
            ..Default::default()
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(pipeline.fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: pipeline.module,
                entry_point: Some(pipeline.vertex),
                compilation_options: Default::default(),
                buffers: pipeline.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: pipeline.module,
                entry_point: Some(pipeline.fragment),
                compilation_options: Default::default(),
                targets: &[pipeline.color],
            }),
            primitive: Default::default(),
            depth_stencil: pipeline.depth,
            multisample: wgpu::MultisampleState { count: pipeline.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }

    /// Binds `resources` in order, from binding 0.
    pub fn group(&self, layout: &wgpu::BindGroupLayout, resources: &[BindingResource]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }

    pub fn sampled(
        &self,
        layout: &wgpu::BindGroupLayout,
        view: &wgpu::TextureView,
        sampler: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        self.group(layout, &[BindingResource::TextureView(view), BindingResource::Sampler(sampler)])
    }

    pub fn texture(&self, descriptor: &wgpu::TextureDescriptor) -> Texture {
        let raw = self.device.create_texture(descriptor);
        let dimension = descriptor.texture_binding_view_dimension;
        let view = raw.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        Texture { raw, view }
    }

    pub fn image(&self, size: [u32; 2], format: TextureFormat) -> Image {
        let texture = self.texture(&describe_texture(size, format));
        Image { group: self.sampled(&self.image_layout, &texture.view, &self.linear), texture }
    }

    pub fn buffer(&self, usage: wgpu::BufferUsages, size: usize) -> Buffer {
        Buffer(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    pub fn uniform(&self, item_size: usize, items: usize) -> Uniform {
        let buffer = self.buffer(wgpu::BufferUsages::UNIFORM, item_size * items);
        Uniform { group: self.group(&self.uniform_layout, &[buffer.window(item_size)]), buffer }
    }

    pub fn write(&self, buffer: &Buffer, bytes: &[u8]) {
        self.queue.write_buffer(&buffer.0, 0, bytes);
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
    }
}

impl Buffer {
    /// Binds `size` bytes, which a dynamic offset then slides along the buffer.
    pub fn window(&self, size: usize) -> BindingResource<'_> {
        let size = wgpu::BufferSize::new(size as u64);
        BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.0, offset: 0, size })
    }
}

/// Lays out `types` in order, from binding 0, for both stages.
pub fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
    device.create_bind_group_layout(&descriptor)
}

pub fn linear_sampler() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}

/// A plain 2D texture that can be drawn into, copied into and sampled.
pub fn describe_texture(size: [u32; 2], format: TextureFormat) -> wgpu::TextureDescriptor<'static> {
    use wgpu::TextureUsages as Usages;
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: Some(TextureViewDimension::D2),
    }
}

pub const fn blend(source: wgpu::BlendFactor, destination: wgpu::BlendFactor) -> wgpu::BlendComponent {
    let operation = wgpu::BlendOperation::Add;
    wgpu::BlendComponent { src_factor: source, dst_factor: destination, operation }
}

/// A colour attachment that is cleared to `color`, or kept as it is.
pub fn attachment(view: &wgpu::TextureView, clear: Option<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let far = wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[color],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(far),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Begins a pass that replaces the whole of `view`.
pub fn begin_fresh<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
) -> wgpu::RenderPass<'a> {
    let mut pass = begin_pass(encoder, Some(attachment(view, Some(wgpu::Color::TRANSPARENT))), None);
    pass.set_pipeline(pipeline);
    pass
}
